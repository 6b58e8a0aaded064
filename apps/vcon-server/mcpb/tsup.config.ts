import { appBundle } from '../../../tsup.base.ts';

export default appBundle({ entry: ['src/bridge.ts'] });
