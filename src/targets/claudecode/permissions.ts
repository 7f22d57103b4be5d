import {
  asData,
  asList,
  COMMON_TOOLS,
  type Data,
  type Declared,
  deepMerge,
  type Given,
  GLOBAL_ONLY,
  inCategory,
  isRestriction,
  leaveOut,
  nest,
  type Notes,
  type Permission,
  type Place,
  valueAt,
  without,
} from "../kit.ts";
import { SETTINGS_DEFAULTS } from "./settings.ts";

const MANAGED_ELSEWHERE =
  "$schema hooks language permission permissions.allow permissions.ask permissions.deny";

const COMMANDS = `apiKeyHelper awsAuthRefresh awsCredentialExport fileSuggestion gcpAuthRefresh
  otelHeadersHelper policyHelper processWrapper statusLine subagentStatusLine sandbox.ripgrep sandbox.bwrapPath
  sandbox.socatPath`;

/** Read only from an administrator's settings or from `~/.claude.json`. */
const OTHER_FILES = `allowAllClaudeAiMcps allowedChannelPlugins allowedMarketplaces allowManagedHooksOnly
  allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoConnectIde autoInstallIdeExtension
  blockedMarketplaces browserExternalPageTools channelsEnabled claudeMd copyOnSelect diffTool
  disableBrowserExternalNavigation disableCommandPluginSources disableDesktopLocalSessions
  disableMobileSimulatorTools disableSideloadFlags externalEditorContext forceLoginGatewayUrl
  forceRemoteSettingsRefresh gatewayInternalNetworks managedMcpServers managedSourcesBehavior modelPricing
  parentSettingsBehavior permissionExplainerEnabled pluginSuggestionMarketplaces pluginTrustMessage
  requiredMaximumVersion requiredMinimumVersion sshHostAllowlist strictKnownMarketplaces
  strictPluginOnlyCustomization teammateDefaultModel wslInheritsWindowsSettings
  sandbox.filesystem.allowManagedReadPathsOnly sandbox.network.allowManagedDomainsOnly`;

const USER_ONLY = `askUserQuestionTimeout autoContinueAtUsageLimit autoMode bashEditDiffEnabled
  desktopSessionCleanupPeriodDays dialogExpiry feedbackDrafts footerLinksRegexes modelPicker pluginConfigs
  skipAutoPermissionPrompt skipDangerousModePermissionPrompt spellcheck sshConfigs syncClaudeAiSkills
  useAutoModeDuringPlan vimInsertModeRemaps sandbox.filesystem.disabled sandbox.network.strictAllowlist
  sandbox.network.tlsTerminate sandbox.credentials.allowPlaintextInject sandbox.credentials.awsPairs
  sandbox.credentials.sigv4 sandbox.allowAppleEvents`;

const TRUSTING =
  `env disableAllHooks enableAllProjectMcpServers enabledMcpjsonServers allowedMcpServers autoMode
  skipAutoPermissionPrompt skipDangerousModePermissionPrompt enabledPlugins extraKnownMarketplaces
  additionalMarketplaces agent outputStyle httpHookAllowedEnvVars allowedHttpHookUrls claudeMdExcludes
  modelOverrides skipWebFetchPreflight remoteControlAtStartup prUrlTemplate companyAnnouncements
  permissions.additionalDirectories sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands
  sandbox.excludedCommands sandbox.allowAppleEvents sandbox.enableWeakerNestedSandbox
  sandbox.enableWeakerNetworkIsolation sandbox.ignoreViolations sandbox.filesystem.allowRead
  sandbox.filesystem.allowWrite sandbox.network.allowedDomains sandbox.network.allowMachLookup
  sandbox.network.allowUnixSockets sandbox.network.allowAllUnixSockets sandbox.network.allowLocalBinding
  sandbox.network.httpProxyPort sandbox.network.socksProxyPort`;

/** A project may turn remote control off but not on, and may deny a credential but not mask it. */
function forProject(settings: Data, notes: Notes): Data {
  let kept = leaveOut(
    settings,
    settings.remoteControlAtStartup ? "remoteControlAtStartup" : [],
    GLOBAL_ONLY,
    notes,
  );
  for (const key of ["sandbox.credentials.files", "sandbox.credentials.envVars"]) {
    const list = asList(valueAt(kept, key.split(".")));
    const unmasked = list.filter((entry) => asData(entry).mode !== "mask");
    if (unmasked.length === list.length) continue;
    notes.note("dropped", `Left out the "mask" entries of ${key}: ${GLOBAL_ONLY}`);
    kept = unmasked.length > 0 ? deepMerge(kept, nest(key.split("."), unmasked)) : without(kept, [key]);
  }
  return kept;
}

function adjustSettings(settings: Data, notes: Notes, at: Place): Data {
  const known = leaveOut(settings, OTHER_FILES, "the tool does not read this from settings.json", notes);
  const kept = at.global ? known : forProject(known, notes);
  return deepMerge({ permissions: {}, sandbox: kept.sandbox }, kept);
}

/** `Edit` with a path stops the Write tool too, but a bare `Edit` does not. */
function withWholeWrites(rules: Permission[], _notes: Notes, { policy }: Given): Permission[] {
  const wholeEdits = inCategory(rules, "edit").filter((rule) => isRestriction(rule) && rule.pattern === "*");
  const own = "write" in policy ? [] : wholeEdits.filter(({ inherited }) => !inherited);
  return [...rules, ...own.map((rule) => ({ ...rule, category: "write", added: true }))];
}

export const permissions: Declared<"permissions"> = {
  dedicated: true,
  gitignore: false,
  defaults: SETTINGS_DEFAULTS,
  tools: { ...COMMON_TOOLS, notebookedit: "NotebookEdit" },
  // It matches paths only in `Edit` and `Read` rules.
  patternTools: { write: "Edit", notebookedit: "Edit", glob: "Read" },
  paths: "gitignore",
  hosts: "domain",
  mcp: "servers",
  allTools: "restricts",
  spread: "websearch",
  restate: withWholeWrites,
  sorted: true,
  settings: {
    open: true,
    first: true,
    imports: "permissions sandbox *",
    refused: {
      "this has a source of its own": MANAGED_ELSEWHERE,
      "a permissions file may not name a command to run": COMMANDS,
    },
    globalOnly: USER_ONLY,
    trusting: TRUSTING,
    safe: {
      "permissions.defaultMode": ["default", "plan", "dontAsk"],
      "sandbox.enabled": [true],
      disableSkillShellExecution: [true],
      crossSessionInbound: ["hold", "refuse"],
    },
    adjust: adjustSettings,
  },
};
