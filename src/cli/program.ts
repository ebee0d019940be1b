import { createRequire } from "node:module";
import { CommanderError, Command as Program } from "commander";
import { messageOf } from "../core/tools/errors.js";
import type { Command } from "./command.js";
import { GROUPS } from "./commands/index.js";
import { Session, type Surroundings } from "./session.js";
import { printable, printableJson } from "./terminal.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

function register(program: Program, declared: Command, session: Session, onFailure: () => void): void {
  const examples = declared.examples.map((example) => `  kanbounce ${example}`);
  const added = program.command(declared.usage).description(declared.summary);
  if (declared.alias) added.alias(declared.alias);
  added.addHelpText("after", `\nExamples:\n${examples.join("\n")}`);
  for (const option of declared.options ?? []) added.addOption(option);
  if (!declared.streams) added.option("--json", "print JSON");
  added.action(async () => {
    const { json, ...options } = added.opts();
    const output = await declared.run(session, declared.streams ? added.opts() : options, ...added.args);
    if (!output) return;
    session.process.stdout.write(`${json ? printableJson(output.json) : printable(await output.text())}\n`);
    if (output.failed) onFailure();
  });
}

/** Runs one command line, and returns its exit code. */
export async function runCli(args: string[], process: Surroundings): Promise<number> {
  const program = new Program("kanbounce")
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError("Add --help for the usage and examples.")
    .configureOutput({
      writeOut: (text) => process.stdout.write(text),
      writeErr: (text) => process.stderr.write(printable(text)),
    });
  const session = new Session(process);
  let exitCode = 0;
  const onFailure = (): void => {
    exitCode = 1;
  };
  for (const [group, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(`${group}:`);
    for (const declared of commands) register(program, declared, session, onFailure);
  }
  program.helpCommand(true);
  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    process.stderr.write(`kanbounce: ${printable(messageOf(error))}\n`);
    return 1;
  }
}
