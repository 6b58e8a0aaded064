export { importVcons } from './import.ts';
