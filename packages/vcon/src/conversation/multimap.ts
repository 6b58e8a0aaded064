/** Adds a value to the list that a map keeps under a key. */
export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const listed = map.get(key);
  if (listed) listed.push(value);
  else map.set(key, [value]);
}
