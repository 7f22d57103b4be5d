import { asStrings } from "../../base/data.ts";
import type { Place } from "../adapter.ts";
import { lookUp, words } from "../name-lists.ts";
import type { Call, Matching, McpNames, Order, Syntax, Written } from "./dialect.ts";
import { isMcp, mcpCategory, mcpName } from "./mcp-names.ts";
import { isCatchAll } from "./patterns.ts";
import { ACTIONS, ALL_TOOLS, isRestriction, type Permission, subjectOf } from "./policy.ts";
import { COMMANDS, HOSTS, OTHERS, PATHS } from "./syntaxes.ts";

const SYNTAXES: Record<string, Syntax> = { ...COMMANDS, ...PATHS, ...HOSTS };

/** Answers from a tool's declaration what it calls a rule, and how it matches it. */
export class Vocabulary {
  readonly matching: Matching;
  readonly #tools: Map<string, string[]>;
  readonly #only?: string[];
  readonly #mcp?: McpNames;

  constructor({ target }: Place, matching: Matching) {
    this.matching = matching;
    // The declaration's own names also come first, since the first category with a name stands for it.
    const tools = Object.entries({ ...matching.tools, ...target.tools, ...matching.tools });
    this.#tools = new Map(tools.map(([category, names]) => [category, asStrings(names)]));
    this.#only = matching.only === undefined ? undefined : words(matching.only);
    this.#mcp = typeof matching.mcp === "object" ? { tool: target.mcpTool, ...matching.mcp } : undefined;
  }

  toolOf(category: string): string {
    return (this.#mcp && mcpName(category, this.#mcp)) ?? this.#tools.get(category)?.[0] ?? category;
  }

  /** Where categories share a name, the first stands for it. Any other name is its own category. */
  categoryOf(tool: string): string {
    const named = this.#tools.keys().find((category) => this.#tools.get(category)!.includes(tool));
    return named ?? (this.#mcp && mcpCategory(tool, this.#mcp)) ?? tool;
  }

  syntaxOf(category: string): Syntax {
    const { commands, paths, hosts, patterns, otherPatterns } = this.matching;
    const bySubject = { command: commands, path: paths, host: hosts, name: undefined }[subjectOf(category)];
    const syntax = lookUp(patterns, isMcp(category) ? "mcp__*" : category) ?? bySubject ?? otherPatterns;
    if (typeof syntax === "object") return syntax;
    if (syntax) return SYNTAXES[syntax];
    return isMcp(category) && this.#mcp ? OTHERS["whole-tool"] : OTHERS.pattern;
  }

  orderOf(category: string): Order {
    return this.syntaxOf(category).order ?? this.matching.order ?? "deny-first";
  }

  /** The category that stands for all those that the tool cannot tell from this one. */
  foldOf(category: string): string {
    const [tool] = this.#tools.get(category) ?? [];
    const first = this.categoryOf(tool ?? category);
    // A category may also be written as the tool's own name for a shared one.
    const isTwin = tool ? subjectOf(first) === subjectOf(category) : !isMcp(first);
    const twin = isTwin ? first : category;
    return lookUp(this.matching.folds, twin) ?? twin;
  }

  /** Whether the tool's entry for a rule matches all that the rule names. */
  matches(rule: Permission): boolean {
    const isUnnamedServer = rule.category === "mcp" && !this.matching.mcp && !this.#tools.has("mcp");
    return !isUnnamedServer && (this.syntaxOf(rule.category).matches?.(rule) ?? true);
  }

  isReserved({ category, pattern }: Call): boolean {
    return [...this.matching.reserved ?? ""].some((mark) => (category + pattern).includes(mark));
  }

  /** The rule in the tool's words. Nothing when it has no way to say it. */
  write(rule: Permission): Written | undefined {
    const { actions = ACTIONS, toolOf } = this.matching;
    const named = this.#withServerName(rule);
    const usual = this.#namesOf(named);
    const tool = toolOf ? toolOf(rule, usual[0]) : usual[0];
    if (tool === undefined || !actions.includes(rule.action) || this.isReserved(rule)) return undefined;
    const { write = ({ pattern }) => pattern } = this.syntaxOf(named.category);
    const texts = tool === ALL_TOOLS && isCatchAll(rule.pattern) ? ["*"] : asStrings(write(named));
    const tools = tool === usual[0] ? usual : [tool];
    return texts.length > 0 ? { ...rule, tool, tools, texts } : undefined;
  }

  /** Under `mcp`, the pattern is a server's name. */
  #withServerName(rule: Permission): Permission {
    const isRenamed = rule.category === "mcp" && this.#mcp && !this.#tools.has("mcp");
    return isRenamed ? { ...rule, category: `mcp__${rule.pattern}`, pattern: "*" } : rule;
  }

  #namesOf(rule: Permission): string[] {
    const { category, pattern } = rule;
    const { allTools, mcp, patternTools } = this.matching;
    if (category === ALL_TOOLS) {
      const hasEntry = allTools === "decides" || (allTools && isRestriction(rule));
      return hasEntry && isCatchAll(pattern) ? [ALL_TOOLS] : [];
    }
    if (isMcp(category) && this.#mcp?.cannotDeny && rule.action === "deny") return [];
    if (category === "mcp__*" && this.#mcp?.cannotAllowAll && rule.action === "allow") return [];
    if (isMcp(category) && mcp) return this.#mcp ? asStrings(mcpName(category, this.#mcp)) : [category];
    if (this.#only?.includes(category) === false) return [];
    const forPattern = pattern === "*" ? undefined : lookUp(patternTools, category);
    return forPattern ? [forPattern] : this.#tools.get(category) ?? [category];
  }
}
