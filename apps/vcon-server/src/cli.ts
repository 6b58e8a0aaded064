#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { runProgram } from './commands/program.ts';

// On a large machine V8 lets the heap quadruple between collections, and parsed vCons would pile up as garbage.
setFlagsFromString('--heap-growing-percent=50');

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
process.exitCode = await runProgram(process.argv.slice(2));
