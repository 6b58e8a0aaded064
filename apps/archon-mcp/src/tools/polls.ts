import {
  addPollVoter,
  createPoll,
  listPollVoters,
  pollTemplate,
  publishPoll,
  recordBallot,
  removePollVoter,
  sendBallot,
  sendPoll,
  unpublishPoll,
  viewBallot,
  viewPoll,
  votePoll,
} from '@strongroom/keymaster/polls';
import { z } from 'zod';
import { ref, registry, validUntil } from '../arguments.ts';
import { askFirst, confirm, reveal } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { addVoterQuestion, nameVotersQuestion, revealBallotsQuestion } from './disclosures.ts';
import { newVault } from './vault-parts.ts';

const poll = ref('The poll');
const ballot = ref('The ballot');
const member = ref('The voter');

const config = z.object({
  version: z.literal(2).describe('Always 2.'),
  name: z.string().min(1).describe('A short name, which voters get as an alias.'),
  description: z.string().min(1).describe('The question.'),
  options: z.array(z.string()).min(2).max(10).describe('The choices.'),
  deadline: z.string().describe('When voting ends: a future time, best in ISO 8601.'),
});

const PollView = z.looseObject({
  description: z.string(),
  options: z.array(z.string()),
  deadline: z.string(),
  isOwner: z.boolean(),
  isEligible: z.boolean(),
  voteExpired: z.boolean(),
  hasVoted: z.boolean(),
  ballots: z.array(z.string()).optional(),
  results: z.looseObject({}).optional(),
});

const BallotView = z.looseObject({
  poll: z.string(),
  voter: z.string().optional(),
  vote: z.number().optional(),
  option: z.string().optional(),
});

export const pollTools = [
  tool({
    name: 'archon_create_poll_template',
    description: 'Gives a sample configuration to edit and pass to archon_create_poll. Nothing is stored.',
    effect: 'read',
    keywords: 'example blank survey election vote',
    run: (_, { session }) => pollTemplate(session),
  }),
  tool({
    name: 'archon_create_poll',
    description:
      'Opens a private vote, for up to about 50 voters, and gives its DID. ' +
      'Add them with archon_add_poll_voter, then call archon_send_poll.',
    effect: 'write',
    keywords: 'new start survey election referendum decide question',
    input: z.object({ config: config.describe('What is asked.'), ...newVault }),
    run: ({ config, ...options }, { session }) => createPoll(session, config, options),
  }),
  tool({
    name: 'archon_add_poll_voter',
    description: "Lets an identity see and vote in the current ID's poll. Gives false for the owner, who always may.",
    effect: 'write',
    idempotent: true,
    keywords: 'invite register participant survey election',
    guard: askFirst(({ poll, member }, { session }) => addVoterQuestion(session, poll, member)),
    input: z.object({ poll, member }),
    run: ({ poll, member }, { session }) => addPollVoter(session, poll, member),
  }),
  tool({
    name: 'archon_remove_poll_voter',
    description: "Takes a voter out of the current ID's poll. A ballot they have cast no longer counts.",
    effect: 'destructive',
    idempotent: true,
    keywords: 'exclude disqualify drop participant survey election',
    guard: confirm('Agrees to remove the voter.'),
    input: z.object({ poll, member }),
    run: ({ poll, member }, { session }) => removePollVoter(session, poll, member),
  }),
  tool({
    name: 'archon_list_poll_voters',
    description: 'Lists who may vote in a poll besides its owner.',
    effect: 'read',
    keywords: 'participants electorate eligible survey election',
    provenance: 'block',
    input: z.object({ poll }),
    run: ({ poll }, { session }) => listPollVoters(session, poll),
  }),
  tool({
    name: 'archon_view_poll',
    description:
      "Shows a poll's question, options and deadline, and whether the current ID's vote is recorded. " +
      'The owner also sees the live count; voters see it once it is published.',
    effect: 'read',
    keywords: 'results tally standing outcome winner survey election status',
    provenance: 'member',
    input: z.object({ poll }),
    output: PollView,
    run: ({ poll }, { session }) => viewPoll(session, poll),
  }),
  tool({
    name: 'archon_vote_poll',
    description:
      'Makes an encrypted ballot and gives its DID. It does not count until it reaches the owner: ' +
      'call archon_send_ballot next, or archon_update_poll if the poll is yours.',
    effect: 'write',
    keywords: 'cast choose pick answer survey election',
    input: z.object({
      poll,
      vote: z.int().describe('The number of the option, counting from 1, or 0 to spoil the ballot.'),
      registry,
      validUntil,
    }),
    run: ({ poll, vote, ...options }, { session }) => votePoll(session, poll, vote, options),
  }),
  tool({
    name: 'archon_send_poll',
    description:
      'Tells the voters about a poll, in a public notice that names them. They get it by archon_refresh_dmail.',
    effect: 'write',
    keywords: 'announce notify invite distribute survey election',
    guard: askFirst(({ poll }, { session }) => nameVotersQuestion(session, poll)),
    input: z.object({ poll }),
    run: ({ poll }, { session }) => sendPoll(session, poll),
  }),
  tool({
    name: 'archon_send_ballot',
    description:
      "Hands the current ID's ballot to the poll's owner, whose next archon_refresh_dmail records it. Gives the notice's DID.",
    effect: 'write',
    keywords: 'submit deliver return my vote',
    input: z.object({ ballot, poll }),
    run: ({ ballot, poll }, { session }) => sendBallot(session, ballot, poll),
  }),
  tool({
    name: 'archon_view_ballot',
    description: "Shows a ballot's poll and choice to its voter or the poll's owner. Others learn only who cast it.",
    effect: 'read',
    keywords: 'inspect check how voted choice',
    provenance: 'member',
    input: z.object({ ballot }),
    output: BallotView,
    run: ({ ballot }, { session }) => viewBallot(session, ballot),
  }),
  tool({
    name: 'archon_update_poll',
    description:
      "Records a ballot that was made before the deadline in the current ID's poll, in place of that voter's earlier one.",
    effect: 'write',
    keywords: 'count accept add register vote',
    input: z.object({ ballot }),
    run: ({ ballot }, { session }) => done(recordBallot(session, ballot)),
  }),
  tool({
    name: 'archon_publish_poll',
    description:
      'Shows the voters the totals, but not who chose what, once all have voted or the deadline has passed. ' +
      'Ballots that were sent in time are collected first.',
    effect: 'write',
    idempotent: true,
    keywords: 'announce share results outcome tally close election',
    input: z.object({ poll }),
    run: ({ poll }, { session }) => done(publishPoll(session, poll, { reveal: false })),
  }),
  tool({
    name: 'archon_reveal_poll',
    description: 'Shows the voters the totals of a finished poll and how each of them voted.',
    effect: 'write',
    idempotent: true,
    keywords: 'disclose open ballots roll call who voted results',
    guard: reveal(
      "Agrees to show everyone's vote to all the voters, which cannot be taken back.",
      ({ poll }, { session }) => revealBallotsQuestion(session, poll),
    ),
    input: z.object({ poll }),
    run: ({ poll }, { session }) => done(publishPoll(session, poll, { reveal: true })),
  }),
  tool({
    name: 'archon_unpublish_poll',
    description: "Withdraws a poll's published results. Voters can still read them in earlier versions.",
    effect: 'write',
    idempotent: true,
    keywords: 'hide retract outcome tally',
    input: z.object({ poll }),
    run: ({ poll }, { session }) => done(unpublishPoll(session, poll)),
  }),
];
