/** What a verification found wrong with a log. */
export interface Fault {
  detail: string;
  /**
   * `changed` covers a record that was moved; `rolled-back`, a log that does not hold what the checkpoint saw;
   * `undone`, a hold or revocation that was lifted with no record.
   */
  kind: 'changed' | 'removed' | 'rolled-back' | 'undone' | 'version';
  seq: number;
}
