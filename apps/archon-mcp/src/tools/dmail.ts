import type { Session } from '@strongroom/keymaster';
import {
  addDmailAttachment,
  createDmail,
  fileDmail,
  filedDmail,
  getDmail,
  getDmailAttachment,
  importDmail,
  listDmailAttachments,
  readDmails,
  removeDmail,
  removeDmailAttachment,
  sendDmail,
  updateDmail,
} from '@strongroom/keymaster/dmail';
import { refreshNotices } from '@strongroom/keymaster/notices';
import { type PageRequest, pageArguments, pageOfRows } from '@strongroom/mcp-core';
import { z } from 'zod';
import { range, ref, version } from '../arguments.ts';
import { askFirst, confirm } from '../guards.ts';
import { inline } from '../inline.ts';
import { done, tool } from '../tool.ts';
import { addRecipientsQuestion } from './disclosures.ts';
import { itemFile, itemList, itemResult, newVault, summary } from './vault-parts.ts';

const PAGE_ROWS = 50;

const did = ref('The dmail');
const name = z.string().describe("The attachment's name.");

const message = z
  .object({
    to: z.array(z.string()).min(1).describe('The recipients, each a DID, alias, ID name or name@domain.'),
    cc: z.array(z.string()).default([]).describe('Who gets a copy.'),
    subject: z.string().min(1).describe('The subject line.'),
    body: z.string().min(1).describe('The text.'),
    reference: z.string().optional().describe('The DID of the dmail that this one answers.'),
  })
  .describe('The whole message.');

/** Newest first, opening only one page of mail. A cursor is a position in the mailbox, which new mail leaves alone. */
async function summaries(session: Session, tag: string | undefined, page: PageRequest) {
  const filed = (await filedDmail(session, tag)).filter(
    ({ position }) => !page.cursor || position < Number(page.cursor),
  );
  const taken = filed.slice(-PAGE_ROWS).reverse();
  const dmails = await readDmails(session, taken);
  const rows = dmails.map(({ did, sender, to, cc, message: { subject }, date, tags, edited, attachments }) => {
    return {
      did,
      sender,
      to,
      cc,
      subject,
      date,
      tags,
      ...(edited && { edited }),
      attachments: Object.keys(attachments),
    };
  });
  const after = (row: { did: string }) => String(taken.find(({ did }) => did === row.did)?.position);
  const next = filed.length > taken.length ? String(taken.at(-1)?.position) : null;
  return pageOfRows(page, { name: 'dmails', rows, keyset: { after, next } });
}

export const dmailTools = [
  tool({
    name: 'archon_create_dmail',
    description:
      'Drafts an encrypted mail and gives its DID; archon_send_dmail delivers it. ' +
      'Recipients who learn the DID can read the draft and its later versions.',
    effect: 'write',
    keywords: 'write compose new email letter message reply',
    input: z.object({ message, ...newVault }),
    run: ({ message, ...options }, { session }) => createDmail(session, message, options),
  }),
  tool({
    name: 'archon_update_dmail',
    description:
      'Rewrites a dmail that the current ID made. A recipient who is left out can read only its earlier versions.',
    effect: 'destructive',
    keywords: 'edit change correct draft email letter recipients',
    guard: askFirst(({ did, message }, { session }) => addRecipientsQuestion(session, did, message)),
    input: z.object({ did, message }),
    run: ({ did, message }, { session }) => done(updateDmail(session, did, message)),
  }),
  tool({
    name: 'archon_send_dmail',
    description:
      "Delivers a drafted dmail by a public notice that names its recipients. Gives the notice's DID, " +
      'or null if the DID is not a dmail.',
    effect: 'write',
    keywords: 'post dispatch email letter message',
    input: z.object({ did }),
    run: ({ did }, { session }) => sendDmail(session, did),
  }),
  tool({
    name: 'archon_get_dmail',
    description: 'Gives the recipients, subject and body of one dmail, or null if the DID is not a dmail.',
    effect: 'read',
    keywords: 'read open show email letter message',
    provenance: 'member',
    input: z.object({ did, ...version }),
    run: ({ did, ...options }, { session }) => getDmail(session, did, options),
  }),
  tool({
    name: 'archon_list_dmail',
    description:
      "Lists the current ID's mail; call archon_refresh_dmail first for new mail. Set summary for a short list: " +
      'by default every body and DID document is included. Mail that its sender rewrote has `edited`, and is unread again.',
    effect: 'read',
    keywords: 'inbox mailbox emails messages unread sent drafts',
    provenance: 'block',
    input: z.object({
      tag: z.string().optional().describe('Only mail with this tag, such as inbox, unread, sent or draft.'),
      summary: z.boolean().optional().describe('Give pages of senders, subjects and dates, newest first.'),
      ...pageArguments,
      cursor: z
        .string()
        .regex(/^\d{1,15}$/, 'expected the next_cursor of an earlier page')
        .optional()
        .describe('The next_cursor of the page before. Leave it out for the first page.'),
    }),
    async run({ tag, summary, ...page }, { session }) {
      if (summary || page.cursor || page.max_bytes) return summaries(session, tag, page);
      const dmails = await readDmails(session, await filedDmail(session, tag));
      return Object.fromEntries(dmails.map(({ did, ...dmail }) => [did, dmail]));
    },
  }),
  tool({
    name: 'archon_file_dmail',
    description: "Replaces a dmail's tags in this wallet: use it to mark mail as read, archive it or label it.",
    effect: 'write',
    idempotent: true,
    keywords: 'folder move organise flag trash email',
    input: z.object({
      did,
      tags: z.array(z.string()).describe('All its tags, such as inbox, unread, archived or deleted.'),
    }),
    run: ({ did, tags }, { session }) => done(fileDmail(session, did, tags)),
  }),
  tool({
    name: 'archon_refresh_dmail',
    description:
      'Collects what has been sent to the current ID: mail goes to the inbox, polls get an alias, ' +
      'ballots are recorded and credentials are accepted.',
    effect: 'write',
    idempotent: true,
    keywords: 'check fetch receive sync new email messages notices',
    run: (_, { session }) => done(refreshNotices(session)),
  }),
  tool({
    name: 'archon_import_dmail',
    description:
      'Puts a dmail in the inbox by its DID, such as one whose notice has expired. Gives false if it is not one.',
    effect: 'write',
    idempotent: true,
    keywords: 'add restore missed email mailbox',
    input: z.object({ did }),
    run: ({ did }, { session }) => importDmail(session, did),
  }),
  tool({
    name: 'archon_remove_dmail',
    description: "Drops a dmail from this wallet's mailbox. Its other readers keep it.",
    effect: 'destructive',
    idempotent: true,
    keywords: 'delete discard forget email message',
    guard: confirm('Agrees to drop the dmail from the mailbox.'),
    input: z.object({ did }),
    run: ({ did }, { session }) => done(removeDmail(session, did)),
  }),
  tool({
    name: 'archon_add_dmail_attachment',
    description:
      'Attaches a file of up to 7.4 MiB to a dmail that the current ID made, replacing any of the same name.',
    effect: 'destructive',
    keywords: 'enclose include upload document email',
    input: z.object({
      did,
      attachment: inline('The file. Its name takes up to 32 characters and defaults to "attachment".'),
    }),
    run: ({ did, attachment }, { session }) =>
      done(addDmailAttachment(session, did, itemFile(attachment, 'attachment'))),
  }),
  tool({
    name: 'archon_remove_dmail_attachment',
    description: 'Takes an attachment off a dmail. Recipients can still read it in earlier versions.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'detach delete enclosure file email',
    guard: confirm('Agrees to remove the attachment.'),
    input: z.object({ did, name }),
    run: ({ did, name }, { session }) => done(removeDmailAttachment(session, did, name)),
  }),
  tool({
    name: 'archon_get_dmail_attachment',
    description: 'Decrypts one attachment of a dmail, or gives null if there is none. Read a large one in parts.',
    effect: 'read',
    keywords: 'open download save enclosure file email',
    provenance: 'member',
    input: z.object({ did, name, ...range }),
    run: async ({ did, name, ...part }, context) =>
      itemResult(context, await getDmailAttachment(context.session, did, name), part),
  }),
  tool({
    name: 'archon_list_dmail_attachments',
    description: "Lists a dmail's attachments by name, with type and size. Set summary to leave out the ciphertext.",
    effect: 'read',
    keywords: 'enclosures attached files email',
    provenance: 'block',
    input: z.object({ did, ...version, summary }),
    run: async ({ did, summary, ...options }, { session }) =>
      itemList(await listDmailAttachments(session, did, options), summary),
  }),
];
