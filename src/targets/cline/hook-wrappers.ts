// Cline starts both scripts of an event on every system, so each stands down where the other belongs.

export const OWNER_MARK = "rulesync-owned: cline-hooks";

/** An expression for the tool's name, empty for any, and a command. */
export type Row = [matcher: string, command: string];

interface Script {
  rows: readonly Row[];
  /** The script is two folders below the project's. */
  inProject: boolean;
  /** It first runs the programs beside it that enforce the permissions and the ignore list. */
  hasGuards: boolean;
}

const HEADER = `# ${OWNER_MARK}
# To change a hook, edit .rulesync/hooks.jsonc and generate again.`;

const BASH_START = String.raw`
answer() {
  local text
  text=$(printf '%s' "$2" | LC_ALL=C tr -d '\000-\010\013-\037' | tr '\t' ' ' | sed 's/[\\"]/\\&/g' |
    awk '{ printf "%s%s", (NR > 1 ? "\\n" : ""), $0 }')
  printf '{"cancel": %s, "contextModification": "", "errorMessage": "%s"}\n' "$1" "$text"
  exit 0
}

run() {
  local problem status
  problem=$(printf '%s' "$payload" | "$@" 2>&1 >/dev/null 3<&-)
  status=$?
  [ "$status" = 0 ] && return
  [ -n "$problem" ] || problem="The hook ended with status $status."
  [ "$status" = 2 ] && answer true "$errors$problem"
  errors="$errors$problem"$'\n'
}

unquote() {
  printf '%b' "$(printf '%s\n' "$1" | sed 's/^"//; s/"$//; s/\\"/"/g')"
}

case "$OSTYPE" in msys* | cygwin* | mingw*) answer false "" ;; esac

payload=$(cat)
errors=
tool=$(printf '%s' "$payload" | sed -n 's/.*ToolUse": *{ *"toolName": *"\([^"]*\)".*/\1/p')
`;

const BASH_GUARDS = `for guard in "$(dirname "$0")"/rulesync-*.mjs; do
  [ -f "$guard" ] && run node "$guard"
done
`;

const BASH_IN_PROJECT = `cd "$(dirname "$0")/../.." && export CLAUDE_PROJECT_DIR="$PWD"\n`;
const BASH_ANYWHERE = `export CLAUDE_PROJECT_DIR="$(git rev-parse --show-toplevel 2>/dev/null || pwd)"\n`;

const BASH_HOOKS = String.raw`while IFS= read -r matcher <&3 && IFS= read -r command <&3; do
  matcher=$(unquote "$matcher")
  # Where the payload names no tool, a guard had better run.
  [[ -z $matcher || -z $tool || $tool =~ $matcher ]] || continue
  command=$(unquote "$command")
  # A syntax error also exits with 2, and must not cancel the task.
  if problem=$(bash -n -c -- "$command" 2>&1); then
    run bash -c -- "$command"
  else
    errors="$errors$problem"$'\n'
  fi
done
answer false "$errors"
`;

const POWERSHELL_GUARDS = `  $guards = Get-ChildItem -LiteralPath $PSScriptRoot -Filter 'rulesync-*.mjs'
  $rows = @($guards | ForEach-Object { @{ matcher = ''; command = 'node "' + $_.FullName + '"' } }) + $rows
`;

const POWERSHELL_START = `
$cancel = $false
$errors = @()
# Windows PowerShell 5.1 does not define $IsWindows.
if ($IsWindows -ne $false) {
  $payload = [Console]::In.ReadToEnd()
  $tool = [regex]::Match($payload, 'ToolUse": *\\{ *"toolName": *"([^"]*)"').Groups[1].Value
  $rows = @((ConvertFrom-Json $table) | ForEach-Object { $_ })
`;

const POWERSHELL_HOOKS = `  foreach ($row in $rows) {
    if ($tool -and $tool -cnotmatch $row.matcher) { continue }
    $start = New-Object Diagnostics.ProcessStartInfo 'cmd', ('/d /s /c "' + $row.command + '"')
    $start.UseShellExecute = $false
    $start.WorkingDirectory = $env:CLAUDE_PROJECT_DIR
    $start.RedirectStandardInput = $start.RedirectStandardOutput = $start.RedirectStandardError = $true
    $child = [Diagnostics.Process]::Start($start)
    $null = $child.StandardOutput.ReadToEndAsync()
    $problem = $child.StandardError.ReadToEndAsync()
    # The command may end without reading its input.
    try { $child.StandardInput.Write($payload); $child.StandardInput.Close() } catch {}
    $child.WaitForExit()
    if ($child.ExitCode -eq 0) { continue }
    $text = $problem.Result.Trim()
    $errors += if ($text) { $text } else { "The hook ended with status $($child.ExitCode)." }
    if ($child.ExitCode -eq 2) { $cancel = $true; break }
  }
}
ConvertTo-Json -Compress ([ordered]@{ cancel = $cancel; contextModification = ''; errorMessage = $errors -join "\`n" })
`;

/** The table is one JSON string a line, in a here-document that the shell does not expand. */
export function bashWrapper({ rows, inProject, hasGuards }: Script): string {
  const table = rows.flat().map((text) => `${JSON.stringify(text)}\n`).join("");
  return [
    `#!/bin/bash\n${HEADER}\n\n# Two lines for each hook: its matcher and its command.\n`,
    `exec 3<<'COMMANDS'\n${table}COMMANDS\n`,
    BASH_START,
    hasGuards ? BASH_GUARDS : "",
    inProject ? BASH_IN_PROJECT : BASH_ANYWHERE,
    BASH_HOOKS,
  ].join("");
}

/** The table is JSON in ASCII, since Windows PowerShell reads a script in the system's code page. */
export function powershellWrapper({ rows, inProject, hasGuards }: Script): string {
  const table = JSON.stringify(rows.map(([matcher, command]) => ({ matcher, command })))
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return [
    `${HEADER}\n\n$table = @'\n${table}\n'@\n`,
    POWERSHELL_START,
    `  $env:CLAUDE_PROJECT_DIR = ${inProject ? "Split-Path (Split-Path $PSScriptRoot)" : "$PWD.Path"}\n`,
    hasGuards ? POWERSHELL_GUARDS : "",
    POWERSHELL_HOOKS,
  ].join("");
}
