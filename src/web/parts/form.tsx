import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAttempt } from "../lib/attempt.js";
import { useCell } from "../lib/cell.js";
import { sendDraft, useDraft, type Values } from "../lib/drafts.js";
import { isSendKey } from "../lib/shortcuts.js";
import { Refusal } from "./text.js";

export type { Values };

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
  /** The fields of the call that it fills, if not the one of its own name. */
  fills?: string[];
}

interface FormProps {
  draft: string;
  fields: Field[];
  submit: string;
  send(values: Values, key: string): Promise<unknown>;
  /** It is left out if the form has been closed meanwhile. */
  onSent?(): void;
  /** Names the form in a notice. */
  about?: string;
  /** Further buttons. */
  children?: ComponentChildren;
}

interface ControlProps {
  field: Field;
  value: string;
  fault: string | undefined;
  set(value: string): void;
}

function Control({ field, value, fault, set }: ControlProps): JSX.Element {
  const id = useId();
  const { name, hint, required, choices, suggestions } = field;
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => set(currentTarget.value);
  const described = [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(" ") || undefined;
  const shared = {
    id,
    name,
    value,
    required,
    onInput,
    "aria-describedby": described,
    "aria-invalid": fault !== undefined,
  };
  const options = (choices ?? suggestions?.map((each) => [each, each]))?.map(([each, wording]) => (
    <option key={each} value={each}>
      {wording}
    </option>
  ));
  return (
    <div class={field.half && !fault ? "field half" : "field"}>
      <label for={id}>{field.label}</label>
      {choices && <select {...shared}>{options}</select>}
      {field.long && <textarea {...shared} rows={4} />}
      {!choices && !field.long && <input {...shared} autocomplete="off" list={suggestions && `${id}-list`} />}
      {suggestions && <datalist id={`${id}-list`}>{options}</datalist>}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      <Refusal id={`${id}-fault`} text={fault} />
    </div>
  );
}

function submitOnControlEnter(event: JSX.TargetedKeyboardEvent<HTMLFormElement>): void {
  if (isSendKey(event)) event.currentTarget.requestSubmit();
}

export function Form({ draft: name, fields, submit, send, onSent, about, children }: FormProps): JSX.Element {
  const draft = useDraft(name);
  const { typed, isSending } = useCell(draft);
  const { failure, attempt } = useAttempt(about ?? submit);
  const values = Object.fromEntries(fields.map(({ name, initial = "" }) => [name, typed[name] ?? initial]));
  const faulty = fields.find(({ name, fills = [name] }) => fills.includes(failure?.field ?? ""));
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [failure]);

  function onSubmit(event: Event): void {
    event.preventDefault();
    void attempt(() => sendDraft(draft, (key) => send(values, key)), onSent);
  }

  return (
    <form ref={form} class="form" onSubmit={onSubmit} onKeyDown={submitOnControlEnter}>
      {fields.map((field) => (
        <Control
          key={field.name}
          field={field}
          value={values[field.name] ?? ""}
          fault={field === faulty ? failure?.message : undefined}
          set={(value) => draft.set({ ...draft.value, typed: { ...draft.value.typed, [field.name]: value } })}
        />
      ))}
      {!faulty && <Refusal text={failure?.message} />}
      <div class="buttons">
        <button type="submit" class="primary" aria-disabled={isSending}>
          {submit}
        </button>
        {children}
      </div>
    </form>
  );
}
