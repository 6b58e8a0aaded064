import type { MaskedView } from '@strongroom/vcon';
import { Download, FileLock, ScrollText } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { counted, formatDuration, formatMinute } from '../format.ts';
import { linkTo } from '../state/route.ts';
import { useSession } from '../state/session.ts';
import { useAction } from '../state/use-action.ts';
import { type Fetched, useGet } from '../state/use-get.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Badge, Identifier } from '../ui/layout.tsx';
import { Empty, FailureNotice, Loaded } from '../ui/states.tsx';
import { Links, Parties, Summary } from './facts.tsx';
import { Redacted, useRevealButton } from './reveal.tsx';
import { Transcript } from './transcript.tsx';
import { useReveals } from './use-reveals.ts';

interface ReaderProps {
  /** Where the API has this vCon, or this version of it. */
  path: string;
  uuid: string;
  /** More actions. */
  children?: ComponentChildren;
}

/** One vCon, masked until its parts are asked for. */
export function Reader(props: ReaderProps) {
  const fetched = useGet<MaskedView>(`${props.path}?view=masked`);
  return (
    <Loaded from={fetched}>{(masked) => <Version key={fetched.etag} {...{ ...props, masked, fetched }} />}</Loaded>
  );
}

function Version(props: ReaderProps & { masked: MaskedView; fetched: Fetched<MaskedView> }) {
  const { path, uuid, masked, fetched, children } = props;
  const { api, can } = useSession();
  const reveals = useReveals(path, fetched.etag, fetched.reload);
  const subject = useRevealButton(reveals, 'subject', 'subject');
  const all = useRevealButton(reveals, 'all', 'all');
  const download = useAction();
  const isEncrypted = masked.form === 'encrypted (JWE)';
  const hasSubject = masked.subject === 'present, hidden';

  async function save() {
    const bytes = await (await api.fetch(path)).blob();
    const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    const name = `${uuid}.vcon.json${bytes.type.endsWith('+gzip') ? '.gz' : ''}`;
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }

  const untitled = isEncrypted ? 'Encrypted conversation' : 'No subject';
  const shownSubject = reveals.shown.subject;
  return (
    <article class="reader stack">
      <header>
        <div class="subject">
          <h2>{hasSubject && !shownSubject ? <Redacted /> : (shownSubject?.subject ?? untitled)}</h2>
          {hasSubject && subject.button}
        </div>
        <Outline masked={masked} uuid={uuid} />
        <div class="row">
          {!isEncrypted && all.button}
          <Button icon={Download} busy={download.busy} onClick={() => download.run(save)}>
            Download
          </Button>
          {can('audit') && (
            <LinkButton href={linkTo('audit', uuid)} icon={ScrollText}>
              Audit trail
            </LinkButton>
          )}
          {children}
        </div>
      </header>
      {subject.notice}
      {all.notice}
      <FailureNotice failure={download.failure} />
      {isEncrypted ? (
        <Empty icon={FileLock} title="Only its recipients can read it">
          Its producer encrypted it, and the server holds no key for it. Download it to open it elsewhere.
        </Empty>
      ) : (
        <>
          <div class="side-by-side">
            <Parties masked={masked} reveals={reveals} />
            <Summary reveals={reveals} />
          </div>
          <Transcript key={reveals.round} masked={masked} reveals={reveals} />
          {masked.links > 0 && <Links count={masked.links} reveals={reveals} />}
        </>
      )}
    </article>
  );
}

const ORIGINS = { redacted: 'Redacted', amended: 'Amended', grouped: 'Group' };
const UNKNOWN_SIGNER = { tone: 'warn', text: 'Signature valid, signer not trusted' } as const;
const VERDICTS = {
  trusted: { tone: 'good', text: 'Signature valid, signer trusted' },
  expired: { tone: 'warn', text: 'Signature valid, certificate out of date' },
  untrusted: UNKNOWN_SIGNER,
  valid: UNKNOWN_SIGNER,
  unverifiable: { tone: 'neutral', text: 'Signature unverifiable' },
  invalid: { tone: 'bad', text: 'Signature invalid' },
} as const;

function Outline({ masked, uuid }: { masked: MaskedView; uuid: string }) {
  const { created, seconds, attachments, signature, origins = [] } = masked;
  const verdict = VERDICTS[signature?.chain ?? signature?.status ?? 'unverifiable'];
  const facts = [
    created && `Created ${formatMinute(created.replace(' UTC', '').replace(' ', 'T'))} UTC`,
    seconds > 0 && formatDuration(seconds),
    attachments > 0 && counted(attachments, 'attachment'),
  ].filter(Boolean);
  return (
    <p class="outline">
      {facts.length > 0 && <span>{facts.join(' · ')}</span>}
      {masked.form === 'signed (JWS)' && <Badge tone={verdict.tone}>{verdict.text}</Badge>}
      {origins.map((origin) => (
        <Badge key={origin}>{ORIGINS[origin]}</Badge>
      ))}
      <Identifier what="uuid">{uuid}</Identifier>
    </p>
  );
}
