// The questions put to a person before private data is given away for good. Each gives `undefined` where none is.
// Whatever a stranger or a model may have written goes through `quoted`, so that it cannot pass for our words.
import { isJsonObject, isSameDid, isValidDid } from '@strongroom/did-cid';
import { describeDid, listed, quoted, type Session } from '@strongroom/keymaster';
import { planResponse } from '@strongroom/keymaster/challenges';
import { getCredential, publicForm } from '@strongroom/keymaster/credentials';
import { type Message, newlyShared } from '@strongroom/keymaster/dmail';
import { pollPrivacy } from '@strongroom/keymaster/polls';

type Credential = Record<string, unknown>;

const IRREVERSIBLE = 'This cannot be taken back.';
/** The members that every credential has. Any other, such as `evidence`, may say as much as a claim. */
const STANDARD_MEMBERS = [
  '@context',
  'type',
  'issuer',
  'validFrom',
  'validUntil',
  'credentialSchema',
  'credentialSubject',
  'proof',
];

const describeAll = async (session: Session, dids: string[]) =>
  listed(await Promise.all(dids.map((did) => describeDid(session, did))));

function claimsOf(credential: Credential): string[] {
  const { id: _, ...claims } = isJsonObject(credential.credentialSubject) ? credential.credentialSubject : {};
  const others = Object.entries(credential).filter(([name]) => !STANDARD_MEMBERS.includes(name));
  return [...Object.entries(claims), ...others].map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${quoted(name)}: ${typeof value === 'number' || typeof value === 'boolean' ? text : quoted(text)}`;
  });
}

async function describeCredential(session: Session, credential: Credential): Promise<string> {
  const { issuer } = credential;
  const from = isValidDid(issuer) ? await describeDid(session, issuer) : quoted(JSON.stringify(issuer));
  return `- From ${from}: ${listed(claimsOf(credential)) || 'no claims'}`;
}

export async function presentQuestion(session: Session, challenge: string) {
  const { verifier, chosen, missing } = await planResponse(session, challenge);
  if (chosen.length === 0) return undefined;
  const lines = [...new Set(chosen)].map(({ credential }) => describeCredential(session, credential));
  const [recipient, holder] = await Promise.all([
    describeDid(session, verifier),
    describeDid(session, session.actor.did),
  ]);
  return [
    `Show these credentials of ${holder} to ${recipient}? ${IRREVERSIBLE}`,
    listed(await Promise.all(lines), '\n'),
    ...(missing.length > 0 ? [`The challenge will fail all the same: it asks for ${missing.length} more.`] : []),
  ].join('\n');
}

export async function publishQuestion(session: Session, did: string, { reveal }: { reveal: boolean }) {
  const entry = await publicForm(session, did, { reveal });
  if (!reveal && claimsOf(entry).length === 0) return undefined;
  const holder = await describeDid(session, session.actor.did);
  return `Show this credential to everyone, on the public document of ${holder}? ${IRREVERSIBLE}\n${await describeCredential(session, entry)}`;
}

/** Delivering a credential to its subject or its issuer tells them nothing new. */
export async function sendCredentialQuestion(session: Session, did: string, to: string[]) {
  const credential = await getCredential(session, did);
  if (!credential) return undefined;
  const parties = [credential.issuer, isJsonObject(credential.credentialSubject) && credential.credentialSubject.id];
  const recipients = await Promise.all(to.map((ref) => session.lookup(ref)));
  const others = recipients.filter((recipient) => !parties.includes(recipient) && !session.ownId(recipient));
  if (others.length === 0) return undefined;
  return `Send this credential to ${await describeAll(session, others)}? ${IRREVERSIBLE}\n${await describeCredential(session, credential)}`;
}

export async function changeSubjectQuestion(session: Session, did: string, credential: Credential) {
  const subjectOf = (each: Credential | null) => isJsonObject(each?.credentialSubject) && each.credentialSubject.id;
  const [before, after] = [subjectOf(await getCredential(session, did)), subjectOf(credential)];
  if (!isValidDid(before) || !isValidDid(after) || isSameDid(before, after)) return undefined;
  const [from, to] = await Promise.all([describeDid(session, before), describeDid(session, after)]);
  return `Take this credential from ${from} and give it to ${to}? ${IRREVERSIBLE}\n${await describeCredential(session, credential)}`;
}

export async function revealBallotsQuestion(session: Session, poll: string) {
  const { question, isOwner, voters } = await pollPrivacy(session, poll);
  if (!isOwner || voters.length === 0) return undefined;
  return `Show how each person voted in the poll ${quoted(question)} to all its voters: ${await describeAll(session, voters)}? ${IRREVERSIBLE}`;
}

export async function addVoterQuestion(session: Session, poll: string, member: string) {
  const { question, isOwner, voters, showsBallots } = await pollPrivacy(session, poll);
  if (!isOwner || !showsBallots || [session.actor.did, ...voters].includes(await session.lookup(member)))
    return undefined;
  return `Let ${await describeDid(session, member)} see how each person voted in the poll ${quoted(question)}? ${IRREVERSIBLE}`;
}

export async function nameVotersQuestion(session: Session, poll: string) {
  const { question, voters, hasSecretVoters } = await pollPrivacy(session, poll);
  if (!hasSecretVoters || voters.length === 0) return undefined;
  return `The voters in the poll ${quoted(question)} are secret. Name them to everyone, in a public notice: ${await describeAll(session, voters)}? ${IRREVERSIBLE}`;
}

export async function addRecipientsQuestion(session: Session, did: string, message: Message) {
  const shared = await newlyShared(session, did, message);
  if (!shared) return undefined;
  const { subject, newcomers, attachments } = shared;
  return `Give ${await describeAll(session, newcomers)} the files attached to the mail ${quoted(subject)}: ${listed(attachments.map(quoted))}? ${IRREVERSIBLE}`;
}
