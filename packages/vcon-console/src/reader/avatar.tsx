const HUES = 5;

/** A speaker keeps one colour throughout, whether or not the name is shown. */
export function Avatar({ number, name }: { number: number; name: string | null | undefined }) {
  const initials = name?.match(/(?<=^|\s)\p{L}/gu)?.slice(0, 2);
  return (
    <span class="avatar" data-hue={number % HUES} aria-hidden>
      {initials?.join('') ?? number + 1}
    </span>
  );
}
