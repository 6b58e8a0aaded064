/** What the server has to say about a part, a line each. */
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
