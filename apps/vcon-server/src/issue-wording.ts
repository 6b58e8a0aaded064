import type * as z from 'zod';

const TYPES: Record<string, string> = {
  string: 'a string',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of named values',
};

/** Words zod's issues so that they can follow the name of a key or member. None repeats what was given. */
export const afterName: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
    case 'too_big':
      return `must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}`;
    case 'too_small':
      return typeof issue.input === 'number' ? `must be at least ${issue.minimum}` : 'is empty or too short';
    default:
      return 'is not valid';
  }
};
