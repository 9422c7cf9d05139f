import type { InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

interface Labelled<Value> {
  label: string;
  help?: string;
  value: Value;
  onChange: (value: Value) => void;
}

type Passed = "required" | "maxLength" | "autocomplete" | "placeholder" | "min" | "max";

export function TextField(
  props: Labelled<string> &
    Pick<InputHTMLAttributes, Passed> & { type?: "email" | "url" | "number" },
) {
  const { label, help, value, onChange, type, ...rest } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        {...(type ? ({ type } as object) : {})}
        value={value}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        aria-describedby={help && `${id}-help`}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

export function Select<Value extends string | number>(
  props: Labelled<Value> & { choices: readonly (readonly [Value, string])[] },
) {
  const { label, help, value, onChange, choices } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {choices.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
      {help && <small>{help}</small>}
    </div>
  );
}

export function Switch({ label, help, value, onChange }: Labelled<boolean>) {
  return (
    <label class="switch">
      <span>
        {label}
        {help && <small>{help}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
