import type { Database, Statement } from "better-sqlite3";

export type Parameter = string | number | null;

/** The values of `?`s, or one object for `:name`s. */
type Bindings = (Parameter | Record<string, unknown>)[];

/**
 * Runs statements, preparing each once, and notes whether any of them wrote. SQLite compiles a statement anew for each
 * value of a bare `LIMIT ?`, so they say `LIMIT +?`.
 */
export class Sql {
  dirty = false;
  readonly #prepared = new Map<string, Statement<Bindings>>();

  constructor(readonly db: Database) {}

  statement(text: string): Statement<Bindings> {
    let statement = this.#prepared.get(text);
    if (!statement) {
      statement = this.db.prepare<Bindings>(text);
      this.#prepared.set(text, statement);
    }
    return statement;
  }

  run(text: string, ...parameters: Bindings): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.statement(text).run(...parameters);
    this.dirty ||= changes > 0;
    return { changes, id: Number(lastInsertRowid) };
  }

  all<Row>(text: string, ...parameters: Bindings): Row[] {
    return this.statement(text).all(...parameters) as Row[];
  }

  /** The first column of each row. */
  column<Value>(text: string, ...parameters: Bindings): Value[] {
    return this.statement(text)
      .pluck()
      .all(...parameters) as Value[];
  }

  value<Value>(text: string, ...parameters: Bindings): Value | undefined {
    return this.statement(text)
      .pluck()
      .get(...parameters) as Value | undefined;
  }
}

/** The fields of any member of a union. */
type FieldOf<Row> = Row extends unknown ? keyof Row : never;

export interface Encodings<Row> {
  json?: FieldOf<Row>[];
  flags?: FieldOf<Row>[];
}

interface Column<Row> {
  name: string;
  field: keyof Row;
  encoding: "json" | "flag" | "plain";
}

function encode<Row>(row: Partial<Row>, { field, encoding }: Column<Row>): Parameter {
  const value = row[field] ?? null;
  if (value === null || encoding === "plain") return value as Parameter;
  return encoding === "json" ? JSON.stringify(value) : Number(value);
}

/** A table whose snake_case columns are a row's camelCase fields, with its integer key first. */
export class Rows<Row extends object> {
  readonly #columns: Column<Row>[];
  readonly #key: Column<Row>;
  readonly #rest: Column<Row>[];
  readonly #insert: string;
  readonly #byKey: string;
  readonly #selects = new Map<string, Statement<Bindings>>();
  /** Rows start as copies of it. An object that gains this many fields one by one becomes a slow hash table. */
  readonly #blank: Record<keyof Row, unknown>;

  constructor(
    private readonly sql: Sql,
    private readonly table: string,
    { json = [], flags = [] }: Encodings<Row> = {},
  ) {
    const names = (sql.db.pragma(`table_info(${table})`) as { name: string }[]).map(({ name }) => name);
    this.#columns = names.map((name) => {
      const field = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) as keyof Row;
      const isIn = (fields: PropertyKey[]): boolean => fields.includes(field);
      return { name, field, encoding: isIn(json) ? "json" : isIn(flags) ? "flag" : "plain" };
    });
    [this.#key, ...this.#rest] = this.#columns as [Column<Row>, ...Column<Row>[]];
    this.#blank = Object.fromEntries(this.#columns.map(({ field }) => [field, null])) as Record<keyof Row, unknown>;
    this.#byKey = `WHERE ${this.#key.name} = ?`;
    this.#insert = `INSERT INTO ${table} (${names.join(", ")}) VALUES (${names.map(() => "?").join(", ")})`;
  }

  /** `clause` is whatever follows FROM and the table's name. */
  select(clause: string, ...parameters: Bindings): Row[] {
    let statement = this.#selects.get(clause);
    if (!statement) {
      statement = this.sql.statement(`SELECT * FROM ${this.table} ${clause}`).raw();
      this.#selects.set(clause, statement);
    }
    return (statement.all(...parameters) as Parameter[][]).map((values) => this.#decode(values));
  }

  #decode(values: Parameter[]): Row {
    const row = { ...this.#blank };
    let index = 0;
    for (const { field, encoding } of this.#columns) {
      const value = values[index++];
      if (value !== null)
        row[field] = encoding === "json" ? JSON.parse(String(value)) : encoding === "flag" ? value === 1 : value;
    }
    return row as Row;
  }

  readonly get = (key: number): Row | undefined => this.select(this.#byKey, key)[0];

  readonly of = (cardId: number): Row[] => this.select(`WHERE card_id = ? ORDER BY ${this.#key.name}`, cardId);

  readonly add = (row: Partial<Row>): Row => {
    const { id } = this.sql.run(this.#insert, ...this.#columns.map((column) => encode(row, column)));
    return { [this.#key.field]: id, ...row } as Row;
  };

  /** Adds a row, or sets the fields that it has in the one with its primary key. */
  readonly put = (row: Partial<Row>): void => {
    const given = this.#columns.filter(({ field }) => row[field] !== undefined);
    const names = given.map(({ name }) => name);
    const values = names.map((name) => `excluded.${name}`);
    this.sql.run(
      `INSERT INTO ${this.table} (${names}) VALUES (${names.map(() => "?")})
       ON CONFLICT DO UPDATE SET (${names}) = (${values}) WHERE (${names}) IS NOT (${values})`,
      ...given.map((column) => encode(row, column)),
    );
  };

  /** SQLite rewrites every index on a column that is set, so what is as in `stored` is left out. */
  readonly save = (row: Row, stored?: Row): void => {
    const differs = (column: Column<Row>): boolean =>
      !stored || (row[column.field] !== stored[column.field] && encode(row, column) !== encode(stored, column));
    const changed = this.#rest.filter(differs);
    if (changed.length === 0) return;
    const update = `UPDATE ${this.table} SET ${changed.map(({ name }) => `${name} = ?`)} WHERE ${this.#key.name} = ?`;
    this.sql.run(update, ...changed.map((column) => encode(row, column)), encode(row, this.#key));
  };
}
