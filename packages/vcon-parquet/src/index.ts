export { type Exported, type ExportOptions, exportParquet } from './export.ts';
export { openTarget, type Target } from './target.ts';
