export const SETTINGS = "{dir}/settings.json";
export const LOCAL_SETTINGS = "{dir}/settings.local.json";
export const SETTINGS_DEFAULTS = { $schema: "https://json.schemastore.org/claude-code-settings.json" };
