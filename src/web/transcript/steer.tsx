import type { JSX } from "preact";
import { post } from "../lib/api.js";
import { tell } from "../lib/notices.js";
import { type Field, Form, type Values } from "../parts/form.js";

const FIELDS: Field[] = [
  {
    name: "feedback",
    label: "Steer the agent",
    hint: "This run ends, and the next starts at once with its work and your words.",
    long: true,
    required: true,
  },
];

export function SteerForm({ card }: { card: number }): JSX.Element {
  async function send({ feedback }: Values): Promise<void> {
    const { outcome } = await post<{ outcome: { message: string } }>(`/cards/${card}/steer`, { feedback });
    tell({ text: outcome.message });
  }
  return <Form draft={`steer ${card}`} about={`Steer: K${card}`} fields={FIELDS} submit="Steer" send={send} />;
}
