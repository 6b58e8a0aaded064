import { parseUuid } from '@strongroom/vcon';
import { isId, isKeyId } from '@strongroom/vcon-store';

/**
 * The vCon, tenant or key that a request's path or a tool's arguments name, so that a refusal is in its audit trail.
 * Nothing else that a client sent may reach the log.
 */
export function targetOf({ uuid, id, tenant }: Record<string, unknown>): string | undefined {
  if (typeof uuid === 'string') return parseUuid(uuid);
  const named = id ?? tenant;
  return typeof named === 'string' && (isId(named) || isKeyId(named)) ? named : undefined;
}
