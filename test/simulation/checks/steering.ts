/** Promise 4: only writers steer. */

import { OUTSIDERS } from "../record.js";

export function onlyWritersSteer({ record, cards }) {
  for (const card of cards) {
    const stored = JSON.stringify(card);
    for (const tag of new Set(record.foreignTags(stored))) record.broken(4, `${tag} is stored on K${card.id}.`);
    const events = JSON.stringify(card.events);
    for (const login of OUTSIDERS) if (events.includes(login)) record.broken(4, `${login} has moved K${card.id}.`);
  }
}
