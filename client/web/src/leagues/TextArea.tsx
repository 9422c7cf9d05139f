import { useId } from "preact/hooks";

export function TextArea(props: {
  label: string;
  help?: string;
  maxLength: number;
  value: string;
  onChange: (text: string) => void;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <textarea
        id={id}
        rows={3}
        maxLength={props.maxLength}
        value={props.value}
        aria-describedby={props.help && `${id}-help`}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      {props.help && <small id={`${id}-help`}>{props.help}</small>}
    </div>
  );
}
