export { connect, type TestClient, type TestClientOptions } from './client.ts';
export { lintTools } from './lint.ts';
export { toolReference } from './reference.ts';
