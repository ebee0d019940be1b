import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { useAttempt } from "../lib/attempt.js";
import { Refusal } from "./text.js";

export type Values = Record<string, string>;

export interface Field {
  name: string;
  label: string;
  hint?: string;
  initial?: string;
  required?: boolean;
  long?: boolean;
  /** The only values allowed, each with its wording. */
  choices?: [value: string, wording: string][];
  suggestions?: string[];
  /** Shares its row with the next. */
  half?: boolean;
}

interface FormProps {
  /** What was typed is kept under this name until it is sent, even if the form is closed. */
  draft: string;
  fields: Field[];
  submit: string;
  send(values: Values): Promise<unknown>;
  /** Further buttons. */
  children?: ComponentChildren;
}

const drafts = new Map<string, Values>();

function Control({ field, value, set }: { field: Field; value: string; set(value: string): void }): JSX.Element {
  const id = useId();
  const { name, hint, required, choices, suggestions } = field;
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => set(currentTarget.value);
  const shared = { id, name, value, required, onInput, "aria-describedby": hint && `${id}-hint` };
  const options = (choices ?? suggestions?.map((each) => [each, each]))?.map(([each, wording]) => (
    <option key={each} value={each}>
      {wording}
    </option>
  ));
  return (
    <div class={field.half ? "field half" : "field"}>
      <label for={id}>{field.label}</label>
      {choices && <select {...shared}>{options}</select>}
      {field.long && <textarea {...shared} rows={4} />}
      {!choices && !field.long && <input {...shared} autocomplete="off" list={suggestions && `${id}-list`} />}
      {suggestions && <datalist id={`${id}-list`}>{options}</datalist>}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

function submitOnControlEnter(event: JSX.TargetedKeyboardEvent<HTMLFormElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
}

export function Form({ draft, fields, submit, send, children }: FormProps): JSX.Element {
  const [typed, setTyped] = useState(drafts.get(draft) ?? {});
  const { busy, refusal, attempt } = useAttempt();
  const values = Object.fromEntries(fields.map(({ name, initial = "" }) => [name, typed[name] ?? initial]));

  function type(name: string, value: string): void {
    const next = { ...drafts.get(draft), [name]: value };
    drafts.set(draft, next);
    setTyped(next);
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    void attempt(async () => {
      await send(values);
      drafts.delete(draft);
      setTyped({});
    });
  }

  return (
    <form class="form" onSubmit={onSubmit} onKeyDown={submitOnControlEnter}>
      {fields.map((field) => (
        <Control
          key={field.name}
          field={field}
          value={values[field.name] ?? ""}
          set={(value) => type(field.name, value)}
        />
      ))}
      <Refusal text={refusal} />
      <div class="buttons">
        <button type="submit" class="primary" aria-disabled={busy}>
          {submit}
        </button>
        {children}
      </div>
    </form>
  );
}
