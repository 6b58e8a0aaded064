import { bridgeStdio } from '../../src/index.ts';

await bridgeStdio({ url: process.argv[2], token: process.argv[3] }).catch(({ message }) => {
  console.error(message);
  process.exitCode = 1;
});
