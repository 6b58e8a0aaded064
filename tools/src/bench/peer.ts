/** The URL in an environment variable, if it is set. */
export function peerUrl(variable: string): string | undefined {
  const url = process.env[variable];
  if (!url) return undefined;
  if (['127.0.0.1', 'localhost', '[::1]'].includes(new URL(url).hostname)) return url;
  throw new Error(`${variable} must be on this machine: the benchmark writes thousands of throwaway records.`);
}
