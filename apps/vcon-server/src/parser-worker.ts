export { runJob as default } from '@strongroom/vcon-store/parser-worker';
