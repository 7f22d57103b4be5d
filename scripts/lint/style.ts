// Lint rules that keep to one effect in a statement.
type Node = Deno.lint.Node;

const BOUNDARIES = /Function|Statement$|Declaration$/;

/** The expressions around a node, up to its statement or function. */
function* enclosing(node: Node): Generator<Node> {
  for (let above = parentOf(node); above && !BOUNDARIES.test(above.type); above = parentOf(above)) {
    yield above;
  }
}

function parentOf(node: Node): Node | undefined {
  return (node as { parent?: Node }).parent;
}

function standsAlone(node: Node): boolean {
  const parent = parentOf(node)!;
  if (parent.type === "ForStatement") return parent.test !== node;
  return parent.type === "ExpressionStatement";
}

const plugin: Deno.lint.Plugin = {
  name: "style",
  rules: {
    "no-nested-ternary": {
      create: (context) => ({
        ConditionalExpression(node) {
          if (enclosing(node).some(({ type }) => type === node.type)) {
            context.report({ node, message: "A ternary inside another", hint: "Name a step, or use `if`" });
          }
        },
      }),
    },
    "no-inner-assignment": {
      create(context) {
        const check = (node: Node): void => {
          if (standsAlone(node)) return;
          context.report({
            node,
            message: "An assignment inside an expression",
            hint: "Give it a statement",
          });
        };
        return { AssignmentExpression: check, UpdateExpression: check };
      },
    },
  },
};

export default plugin;
