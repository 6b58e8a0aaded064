// biome-ignore-all lint/suspicious/noArrayIndexKey: lines are known by position, and never reordered.
import type { MaskedView, Parts } from '@strongroom/vcon';
import { useMemo, useState } from 'preact/hooks';
import { formatClock, formatMinute } from '../format.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../ui/button.tsx';
import { FailureNotice } from '../ui/states.tsx';
import { Avatar } from './avatar.tsx';
import { Notes } from './notes.tsx';
import { Recording } from './recording.tsx';
import { PartCard, Redacted } from './reveal.tsx';
import { contentsOf, type Line, type Speech, scriptOf } from './script.ts';
import type { Reveals } from './use-reveals.ts';

const LINES_AT_ONCE = 500;

/** The loaded recordings, by dialog. */
type Players = Record<number, HTMLAudioElement | null>;

export function Transcript({ masked, reveals }: { masked: MaskedView; reveals: Reveals }) {
  const { dialog, parties } = reveals.shown;
  const lines = useMemo(() => dialog && scriptOf(dialog, masked.parties.length, parties), [dialog, parties, masked]);
  const [players, setPlayers] = useState<Players>({});
  return (
    <PartCard title="Transcript" part="dialog" reveals={reveals}>
      {masked.recordings.map(({ dialog: index }, position, { length }) => (
        <Recording
          key={index}
          name={length > 1 ? `recording ${position + 1}` : 'recording'}
          load={() => reveals.recording(index)}
          onReady={(player) => setPlayers((now) => ({ ...now, [index]: player }))}
        />
      ))}
      <Notes lines={dialog?.notes} />
      {dialog && <OtherTranscripts others={dialog.others} reveals={reveals} />}
      {lines ? <Script lines={lines} players={players} /> : <Placeholder masked={masked} />}
    </PartCard>
  );
}

/** The transcripts that are not shown, each a button that shows it. */
function OtherTranscripts({ others, reveals }: { others: Parts['dialog']['others']; reveals: Reveals }) {
  const { run, busy, failure } = useAction();
  if (others.length === 0) return null;
  return (
    <div class="row">
      <span class="muted">Other transcripts:</span>
      {others.map(({ id, source }) => (
        <Button key={id} tone="quiet" busy={busy} label={`Show ${source}`} onClick={() => run(() => reveals.pick(id))}>
          {source}
        </Button>
      ))}
      <FailureNotice failure={failure} />
    </div>
  );
}

function Placeholder({ masked }: { masked: MaskedView }) {
  return (
    <div class="script">
      <p class="scene">{contentsOf(masked)}</p>
      {masked.dialogs > 0 &&
        ([2, 3, 1] as const).map((lines) => (
          <div key={lines} class={lines === 3 ? 'speech across' : 'speech'} aria-hidden>
            <span class="avatar" />
            <p class="bubble">
              <Redacted lines={lines} />
            </p>
          </div>
        ))}
    </div>
  );
}

function Script({ lines, players }: { lines: Line[]; players: Players }) {
  const [limit, setLimit] = useState(LINES_AT_ONCE);
  if (lines.length === 0) return <p class="muted">It has no dialogs.</p>;
  const opener = lines.find((line) => 'voice' in line)?.voice;
  return (
    <div class="script">
      {lines.slice(0, limit).map((line, position) =>
        'heading' in line ? (
          <p key={position} class="scene">
            {line.heading}
          </p>
        ) : (
          <Utterance key={position} speech={line} across={line.voice !== opener} player={players[line.dialog ?? -1]} />
        ),
      )}
      {lines.length > limit && (
        <div class="more">
          <Button onClick={() => setLimit(limit * 2)}>Show more</Button>
        </div>
      )}
    </div>
  );
}

interface UtteranceProps {
  speech: Speech;
  /** Whoever speaks first is on one side, and the others are across from them. */
  across: boolean;
  player: HTMLAudioElement | null | undefined;
}

function Utterance({ speech: { voice, label, name, offset, sent, text }, across, player }: UtteranceProps) {
  const time = offset === null ? sent && formatMinute(sent) : formatClock(offset);
  return (
    <div class={across ? 'speech across' : 'speech'}>
      {voice === null ? <span class="avatar" /> : <Avatar number={voice} name={name} />}
      <p class="byline">
        <strong>{label}</strong>
        {player && offset !== null ? (
          <button
            type="button"
            aria-label={`Play from ${time}`}
            onClick={() => Object.assign(player, { currentTime: offset }).play()}
          >
            {time}
          </button>
        ) : (
          time
        )}
      </p>
      <p class="bubble prose">{text}</p>
    </div>
  );
}
