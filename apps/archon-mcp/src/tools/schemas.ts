import { createSchema, getSchema, listSchemas, schemaTemplate } from '@strongroom/keymaster/schemas';
import { z } from 'zod';
import { jsonObject, newAsset, ownId, ref } from '../arguments.ts';
import { tool } from '../tool.ts';

export const schemaTools = [
  tool({
    name: 'archon_create_schema',
    description:
      'Publishes a JSON Schema that names the claims of a kind of credential, and gives its DID. ' +
      'It is the first step in issuing credentials; archon_bind_credential is the next.',
    effect: 'write',
    keywords: 'new define credential type format fields structure',
    input: z.object({ schema: jsonObject('A JSON Schema, with $schema and properties.'), ...newAsset }),
    run: ({ schema, ...options }, { session }) => createSchema(session, schema, options),
  }),
  tool({
    name: 'archon_list_schemas',
    description: 'Lists the DIDs of the credential schemas that an ID owns.',
    effect: 'read',
    keywords: 'my credential types formats definitions',
    input: z.object({ owner: ownId('Whose schemas') }),
    run: ({ owner }, { session }) => listSchemas(session.as(owner)),
  }),
  tool({
    name: 'archon_get_schema',
    description: 'Gives the JSON Schema stored at a DID, or null if there is none.',
    effect: 'read',
    keywords: 'show credential type format fields definition',
    provenance: 'block',
    input: z.object({ did: ref('The schema') }),
    run: ({ did }, { session }) => getSchema(session, did),
  }),
  tool({
    name: 'archon_create_schema_template',
    description: 'Gives a blank set of claims for a schema, each set to "TBD". Nothing is stored.',
    effect: 'read',
    keywords: 'empty form skeleton placeholder sample fill in',
    provenance: 'block',
    input: z.object({ schema: ref('The schema') }),
    run: ({ schema }, { session }) => schemaTemplate(session, schema),
  }),
];
