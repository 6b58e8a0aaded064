import { isObject, type Json, type JsonObject, listOf } from '../json.ts';
import { detailsOf } from './details.ts';
import { labelOf } from './fields.ts';
import type { Origin } from './model.ts';

/** Libraries write `redacted: {}` and `group: []` on vCons that are neither. */
export function originsOf(vcon: JsonObject): Origin[] {
  const origin = (relation: Origin['relation'], ...written: (Json | undefined)[]): Origin[] => {
    const value = written.find((one) => one && detailsOf(one).length > 0);
    if (!value) return [];
    const { uuid, type }: JsonObject = isObject(value) ? value : { uuid: value };
    return [{ relation, uuid: labelOf(uuid), type: labelOf(type) }];
  };
  return [
    ...origin('redacted', vcon.redacted_from, vcon.redacted, listOf(vcon.redacted_strings).length > 0),
    ...origin('amended', vcon.amended_from, vcon.amended, vcon.appended),
    ...listOf(vcon.group).flatMap((member) => origin('grouped', member)),
  ];
}
