import { useState } from 'preact/hooks';
import { Field, Select, type Values } from '../ui/form.tsx';

const UNITS = { '': "The server's default", y: 'Years', m: 'Months', d: 'Days' };

export const retentionIn = ({ length, unit }: Values) => (unit ? `${Number(length)}${unit}` : null);

export function RetentionFields({ period }: { period: string | null }) {
  const [unit, setUnit] = useState(period?.slice(-1) ?? '');
  return (
    <div class="pairs">
      <Select label="Retention" options={UNITS} value={unit} onChange={setUnit} />
      <input type="hidden" name="unit" value={unit} />
      {unit && (
        <Field label="How many" name="length" type="number" min={0} required defaultValue={period?.slice(0, -1)} />
      )}
    </div>
  );
}
