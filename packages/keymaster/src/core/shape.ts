import { isValidDid } from '@strongroom/did-cid';
import { z } from 'zod';

/** Checks what someone else wrote without copying it, so that its members keep their order and none is dropped. */
export const conformsTo = <Shape extends z.ZodType>(shape: Shape, value: unknown): value is z.infer<Shape> =>
  shape.safeParse(value).success;

/** Where a stranger's document names a DID, an alias or a remote name must not be looked up in its place. */
export const Did = z.string().refine(isValidDid);
