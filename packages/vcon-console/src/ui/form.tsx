import type { ComponentChildren, InputHTMLAttributes } from 'preact';
import { useId } from 'preact/hooks';

/** A form's fields by name, trimmed. Those that share a name are joined by spaces. */
export type Values = Record<string, string | undefined>;

interface FormProps {
  children: ComponentChildren;
  class?: string;
  onSubmit(values: Values): void;
}

export function Form({ onSubmit, ...rest }: FormProps) {
  return (
    <form
      {...rest}
      // What is typed here names people and cases, and a browser would remember it.
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit(Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join(' ').trim()])));
      }}
    />
  );
}

type FieldProps = InputHTMLAttributes<HTMLInputElement> & { label: string; hint?: ComponentChildren };

export function Field({ label, hint, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} spellcheck={false} aria-describedby={hint ? `${id}-hint` : undefined} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** The server's times end in 2262, and a date field takes years of six digits unless told otherwise. */
export const DateField = (props: Pick<FieldProps, 'label' | 'name'>) => (
  <Field {...props} type="date" min="1900-01-01" max="2200-01-01" />
);

interface ChoiceProps {
  label: string;
  /** What to show, by value. */
  options: Record<string, string>;
  value: string;
  onChange(value: string): void;
}

export function Select({ label, options, value, onChange }: ChoiceProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A segmented control: a few choices in a row. */
export function Segments({ label, options, value, onChange }: ChoiceProps) {
  const id = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {Object.entries(options).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={id} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Checkbox({ label, hint, ...input }: { label: string; hint: string; name: string; value?: string }) {
  return (
    <label class="checkbox">
      <input {...input} type="checkbox" />
      <span>
        <strong>{label}</strong> <small>{hint}</small>
      </span>
    </label>
  );
}
