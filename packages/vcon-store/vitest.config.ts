import { testProject } from '../../vitest.base.ts';

export default testProject({ test: { globalSetup: ['src/testing/index.ts'] } });
