import { defineProject, mergeConfig, type UserWorkspaceConfig } from 'vitest/config';

/** A package's test settings. Workspace packages resolve to their source, so only commands need a build. */
export function testProject(overrides: UserWorkspaceConfig = {}) {
  return mergeConfig(
    defineProject({
      ssr: { resolve: { conditions: ['@strongroom/source', 'node'] } },
      test: { include: ['test/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000 },
    }),
    overrides,
  );
}
