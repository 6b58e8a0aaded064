/** The server's notes on a part, one per line. */
export function Notes({ lines = [] }: { lines?: string[] | undefined }) {
  if (lines.length === 0) return null;
  return (
    <ul class="notes">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
