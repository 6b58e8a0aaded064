// The tools, resources and prompts that the official conformance suite asks a server to have.
import { z } from 'zod';
import {
  audio,
  defineServer,
  embeddedResource,
  image,
  PublicError,
  question,
  text,
  toolsFor,
  withContent,
} from '../../src/index.ts';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==',
  'base64',
);
const WAV = Buffer.from('UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=', 'base64');

const picture = image(PNG, 'image/png');
const attachment = (uri = 'test://embedded') => embeddedResource(uri, { mimeType: 'text/plain', text: 'Embedded.' });
const field = (name, type = z.string()) =>
  question.elicit({ message: `${name}?`, requestedSchema: z.object({ [name]: type }) });
const sample = question.createMessage({ messages: [{ role: 'user', content: text('Say hello.') }], maxTokens: 50 });
const roots = question.listRoots();
const asking = (questions) => (call) => [text(`state-ok ${JSON.stringify(call.ask(questions))}`)];

const form = (properties) => question.elicit({ message: 'Please.', requestedSchema: { type: 'object', properties } });
const options = ['option1', 'option2'];
const titled = ['value1', 'value2'].map((value) => ({ const: value, title: value.toUpperCase() }));

function logging(call) {
  for (const stage of ['started', 'working', 'done']) call.log('info', stage);
  return [text('Logged.')];
}

const tools = {
  sampling: asking({ greeting: sample }),
  elicitation: asking({ user: field('username') }),
  elicitation_sep1034_defaults: asking({
    profile: form({
      name: { type: 'string', default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  }),
  elicitation_sep1330_enums: asking({
    choices: form({
      untitledSingle: { type: 'string', enum: options },
      titledSingle: { type: 'string', oneOf: titled },
      legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
      untitledMulti: { type: 'array', items: { type: 'string', enum: options } },
      titledMulti: { type: 'array', items: { anyOf: titled } },
    }),
  }),
  simple_text: () => [text('Some text.')],
  image_content: () => [picture],
  audio_content: () => [audio(WAV, 'audio/wav')],
  embedded_resource: () => [attachment()],
  multiple_content_types: () => [text('Several kinds.'), picture, attachment()],
  logging_tool: logging,
  tool_with_logging: logging,
  error_handling() {
    throw new PublicError('This tool always fails.');
  },
  tool_with_progress(call) {
    for (const done of [0, 50, 100]) call.progress(done, 100);
    return [text('Finished.')];
  },
  missing_capability: asking({ greeting: sample }),
  streaming_elicitation: asking({ user_name: field('name') }),
  input_required_result_elicitation: asking({ user_name: field('name') }),
  input_required_result_sampling: asking({ capital_question: sample }),
  input_required_result_list_roots: asking({ client_roots: roots }),
  input_required_result_request_state: asking({ confirm: field('ok', z.boolean()) }),
  input_required_result_tampered_state: asking({ confirm: field('ok', z.boolean()) }),
  input_required_result_multiple_inputs: asking({ user_name: field('name'), greeting: sample, client_roots: roots }),
  input_required_result_multi_round: (call) => [
    ...asking({ step1: field('name') })(call),
    ...asking({ step2: field('color') })(call),
  ],
  input_required_result_capabilities: (call) =>
    asking({
      ...(call.client.sampling && { greeting: sample }),
      ...(call.client.elicitation && { user_name: field('name') }),
    })(call),
};

const inputs = { sampling: z.object({ prompt: z.string() }), elicitation: z.object({ message: z.string() }) };
const description = 'Part of the conformance fixture.';
const takes = (...names) => names.map((name) => ({ name, description, required: true, complete: (typed) => [typed] }));

export const fixture = defineServer({
  name: 'conformance-fixture',
  version: '1.0.0',
  caller: () => ({ id: 'suite', scopes: [] }),
  tools: Object.entries(tools).map(([name, blocks]) =>
    toolsFor()({
      name: `test_${name}`,
      description,
      effect: 'read',
      input: inputs[name],
      run: (_args, _context, call) => withContent(blocks(call)),
    }),
  ),
  resources: [
    { name: 'watched', uri: 'test://watched-resource', subscribable: true, read: () => ({ text: 'Watched.' }) },
    { name: 'text', uri: 'test://static-text', mimeType: 'text/plain', read: () => ({ text: 'Some text.' }) },
    { name: 'binary', uri: 'test://static-binary', mimeType: 'image/png', read: () => ({ bytes: PNG }) },
    {
      name: 'data',
      uri: 'test://template/{id}/data',
      mimeType: 'application/json',
      read: ({ id }) => ({ text: JSON.stringify({ id }) }),
    },
  ].map((resource) => ({ description, ...resource })),
  prompts: [
    { name: 'test_simple_prompt', get: () => [text('A prompt.')] },
    {
      name: 'test_prompt_with_arguments',
      arguments: takes('arg1', 'arg2'),
      get: ({ arg1, arg2 }) => [text(`${arg1} ${arg2}`)],
    },
    {
      name: 'test_prompt_with_embedded_resource',
      arguments: takes('resourceUri'),
      get: ({ resourceUri }) => [attachment(resourceUri)],
    },
    { name: 'test_prompt_with_image', get: () => [picture, text('Describe it.')] },
    {
      name: 'test_input_required_result_prompt',
      get: (_args, _context, call) => asking({ user_context: field('context') })(call),
    },
  ].map((prompt) => ({ description, ...prompt })),
});
