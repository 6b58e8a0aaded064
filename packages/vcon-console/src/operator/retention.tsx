import { useState } from 'preact/hooks';
import { Field, Select, type Values } from '../ui/form.tsx';

const UNITS = { y: 'Years', m: 'Months', d: 'Days' };

export const retentionIn = ({ length, unit }: Values) => (unit ? `${Number(length)}${unit}` : null);

export const ShorteningWarning = () => (
  <p>
    The period runs from when each version was stored, and applies to those already kept. With a shorter one, deleted
    and replaced versions that are past it and not held are <strong>erased for good</strong> after seven days. Setting
    it back before then cancels that.
  </p>
);

/** `isDefault` is for the store's default itself, which must be a period. */
export function RetentionFields({ period, isDefault }: { period: string | null; isDefault?: boolean }) {
  const [unit, setUnit] = useState(period?.slice(-1) ?? '');
  return (
    <div class="pairs">
      <Select
        label="Retention"
        options={isDefault ? UNITS : { '': "The store's default", ...UNITS }}
        value={unit}
        onChange={setUnit}
      />
      <input type="hidden" name="unit" value={unit} />
      {unit && (
        <Field label="How many" name="length" type="number" min={0} required defaultValue={period?.slice(0, -1)} />
      )}
    </div>
  );
}
