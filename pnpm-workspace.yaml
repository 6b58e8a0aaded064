packages:
  - apps/*
  - packages/*
  - tools

catalog:
  "@modelcontextprotocol/client": 2.6.0
  "@modelcontextprotocol/sdk": ^1.32.3
  "@photostructure/sqlite": ~1.2.0
  fast-check: ^4.3.0
  zod: ^4.6.7

# Both ship prebuilt binaries, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild

overrides:
  vite: ^7.3.8
