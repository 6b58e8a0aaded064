import { testProject } from '../../vitest.base.ts';

export default testProject({
  test: { globalSetup: ['../../packages/vcon-store/src/testing/index.ts'], expect: { poll: { timeout: 20_000 } } },
});
