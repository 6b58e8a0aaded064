import { VconError } from '@strongroom/vcon';
import { type Result, runTask, type Source, type Task, type TaskName } from './tasks.ts';

export interface Job<Name extends TaskName> {
  source: Source;
  task: Task<Name>;
}

/** An error loses its class and its code between threads, so a vCon's fault travels as data. */
export type Reply<Name extends TaskName> = { result: Result<Name> } | { fault: Pick<VconError, 'code' | 'message'> };

/** What a worker of the parser pool runs. The script that `StoreOptions.parserWorker` names exports it as its default. */
export async function runJob<Name extends TaskName>({ source, task }: Job<Name>): Promise<Reply<Name>> {
  try {
    return { result: await runTask(source, task) };
  } catch (error) {
    if (error instanceof VconError) return { fault: { code: error.code, message: error.message } };
    throw error;
  }
}
