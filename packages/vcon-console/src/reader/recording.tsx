import { Play } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { Failure } from '../api/client.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../ui/button.tsx';
import { FailureNotice } from '../ui/states.tsx';

interface RecordingProps {
  name: string;
  load(): Promise<Blob>;
  onReady(player: HTMLAudioElement): void;
}

const UNPLAYABLE = new Failure('This browser cannot play the recording', 'Download the vCon to play it elsewhere.');

export function Recording({ name, load, onReady }: RecordingProps) {
  const { run, busy, failure } = useAction();
  const [audio, setAudio] = useState<Blob>();
  return (
    <div class="recording">
      {audio ? (
        <Player name={name} audio={audio} onReady={onReady} />
      ) : (
        <Button icon={Play} busy={busy} onClick={() => run(async () => setAudio(await load()))}>
          Play {name}
        </Button>
      )}
      <FailureNotice failure={failure} />
    </div>
  );
}

function Player({ name, audio, onReady }: Omit<RecordingProps, 'load'> & { audio: Blob }) {
  const [url] = useState(() => URL.createObjectURL(audio));
  const [failed, setFailed] = useState(false);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  if (failed) return <FailureNotice failure={UNPLAYABLE} />;
  return (
    // biome-ignore lint/a11y/useMediaCaption: the transcript stands below it.
    <audio
      src={url}
      aria-label={name}
      controls
      autoplay
      onError={() => setFailed(true)}
      onLoadedMetadata={({ currentTarget: player }) => {
        player.focus();
        onReady(player);
      }}
    />
  );
}
