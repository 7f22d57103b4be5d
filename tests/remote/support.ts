import { Buffer } from "node:buffer";
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { pathToFileURL } from "node:url";
import { packTar } from "modern-tar";
import { BINARY, project } from "../support/project.ts";

export const skill = (name, body = `About ${name}.`) =>
  `---\nname: ${name}\ndescription: The ${name} skill\n---\n${body}\n`;

export const CATALOG = {
  "skills/pdf/SKILL.md": skill("pdf"),
  "skills/pdf/scripts/run.sh": "#!/bin/sh\necho pdf\n",
  "skills/review/SKILL.md": skill("review"),
  "rules/style.md": "Use tabs.\n",
  "rules/testing.md": "Test first.\n",
};

/** A real Git repository with these files committed on `main`. Files named `*.sh` are executable. */
export function repository(files = CATALOG) {
  const folder = project();
  const raw = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: folder.dir,
      env: folder.env,
      stdio: "pipe",
      maxBuffer: 1 << 28,
    });
  const git = (...args) => raw(...args).toString().trim();
  const commit = (more = {}) => {
    for (const [name, content] of Object.entries(more)) {
      if (content === null) folder.remove(name);
      else folder.write({ [name]: content });
      if (content !== null && name.endsWith(".sh")) chmodSync(folder.path(name), 0o755);
    }
    git("add", "-A");
    git("commit", "-q", "--allow-empty", "-m", "Change");
    return git("rev-parse", "HEAD");
  };
  git("init", "-q", "-b", "main");
  return { ...folder, url: pathToFileURL(folder.dir).href, git, raw, commit, first: commit(files) };
}

/** A loopback server. `answer` gives `{ status, headers, body }`; `server.intercept` may answer before it. */
export async function serve(answer, port = 0) {
  const self = { requests: [], intercept: undefined };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, self.url);
    const seen = { path: url.pathname, query: url.searchParams, headers: request.headers };
    self.requests.push(seen);
    const { status = 200, headers, body = "", cutOff } = self.intercept?.(seen) ?? await answer(seen) ??
      { status: 404, body: { message: "Not Found" } };
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const bytes = Buffer.from(isRaw ? body : JSON.stringify(body));
    response.writeHead(status, {
      "content-type": isRaw ? "application/octet-stream" : "application/json",
      "content-length": bytes.length,
      connection: "close",
      ...headers,
    });
    if (cutOff) response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
    else response.end(bytes);
  });
  await new Promise((done) => server.listen(port, "127.0.0.1", done));
  self.url = `http://127.0.0.1:${server.address().port}`;
  self[Symbol.asyncDispose] = () => new Promise((done) => server.close(done));
  return self;
}

function treeOf(repo, sha, isRecursive) {
  const lines = repo.git("ls-tree", "-z", "-l", ...isRecursive ? ["-r", "-t"] : [], sha).split("\0");
  return lines.filter(Boolean).map((line) => {
    const [, mode, type, sha, size, path] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(line);
    return { path, mode, type, sha, size: type === "blob" ? Number(size) : undefined };
  });
}

/** GitHub's REST API over real repositories, by `owner/name`. A repository may carry `releases`, newest first. */
export function githubApi(repos) {
  return ({ path, query, headers }) => {
    const [, name, route] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(decodeURIComponent(path)) ?? [];
    const repo = repos[name];
    const rest = (prefix) => route.startsWith(prefix) ? route.slice(prefix.length) : undefined;
    if (!repo) return undefined;
    if (route === "") return { body: { default_branch: "main" } };
    if (rest("/commits/")) {
      try {
        const sha = repo.git("rev-parse", "--verify", `${rest("/commits/")}^{commit}`);
        return { body: headers.accept.includes(".sha") ? sha : { sha } };
      } catch {
        return { status: 422, body: { message: `No commit found for SHA: ${rest("/commits/")}` } };
      }
    }
    if (rest("/git/trees/")) {
      const tree = treeOf(repo, rest("/git/trees/"), query.has("recursive"));
      const truncated = query.has("recursive") && tree.length > (repo.treeLimit ?? Infinity);
      return { body: { tree: truncated ? tree.slice(0, repo.treeLimit) : tree, truncated } };
    }
    if (rest("/git/blobs/")) return { body: repo.raw("cat-file", "blob", rest("/git/blobs/")) };
    if (rest("/tarball/")) {
      return { status: 302, headers: { location: `/repos/${name}/archive/${rest("/tarball/")}` } };
    }
    if (rest("/archive/")) {
      return { body: gzipSync(repo.raw("archive", "--prefix=owner-repo-0000000/", rest("/archive/"))) };
    }
    const releases = repo.releases ?? [];
    if (route === "/releases") {
      const [size, page] = [Number(query.get("per_page") ?? 30), Number(query.get("page") ?? 1)];
      return { body: releases.slice((page - 1) * size, page * size) };
    }
    const release = route === "/releases/latest"
      ? releases.find(({ draft, prerelease }) => !draft && !prerelease)
      : releases.find(({ tag_name }) => tag_name === rest("/releases/tags/"));
    return release && { body: release };
  };
}

/** A package's archive. A file is its text, or a tar header's fields with a `body`. */
export async function tarball(files) {
  const entries = Object.entries(files).map(([name, file]) => {
    const { body = "", ...header } = typeof file === "string" ? { body: file } : file;
    const mode = name.endsWith(".sh") ? 0o755 : 0o644;
    return { header: { name: `package/${name}`, size: Buffer.byteLength(body), mode, ...header }, body };
  });
  return gzipSync(await packTar(entries));
}

/** An npm registry over `{ name: { version: archive } }`. The last version is `latest`. */
export function registryApi(packages) {
  return ({ path, headers }) => {
    const [name, file] = decodeURIComponent(path.slice(1)).split("/-/");
    const archives = packages[name];
    if (!archives) return undefined;
    if (file) return { body: archives[file.replace(/\.tgz$/, "")] };
    const versions = Object.entries(archives).map(([version, archive]) => [version, {
      version,
      dist: {
        tarball: `http://${headers.host}/${name}/-/${version}.tgz`,
        integrity: `sha512-${createHash("sha512").update(archive).digest("base64")}`,
      },
    }]);
    return {
      body: { name, "dist-tags": { latest: versions.at(-1)[0] }, versions: Object.fromEntries(versions) },
    };
  };
}

/** A scratch project whose runs leave this process free to answer them. GitHub is only ever `github`. */
export function consumer(files, github) {
  const self = project(files);
  self.env.GITHUB_API_URL = github?.url ?? "no-server";
  self.binary = BINARY;
  self.run = (...args) =>
    new Promise((done, fail) => {
      const child = spawn(self.binary, args, {
        cwd: self.dir,
        env: self.env,
        stdio: ["ignore", "pipe", "pipe"],
      });
      const result = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"]) {
        child[name].setEncoding("utf8").on("data", (text) => {
          result[name] += text;
        });
      }
      child.on("error", fail);
      child.on("close", (status) => done({ ...result, status, output: result.stdout + result.stderr }));
    });
  self.ok = async (...args) => {
    const result = await self.run(...args);
    if (result.status !== 0) throw new Error(`rulesync ${args.join(" ")} failed:\n${result.output}`);
    return result;
  };
  self.data = async (...args) => JSON.parse((await self.ok("--json", ...args)).stdout).data;
  /** Runs a command that must fail and change no file, and gives its message. */
  self.refused = async (...args) => {
    const before = JSON.stringify(self.snapshot());
    const { status, output } = await self.run(...args);
    if (status === 0) throw new Error(`rulesync ${args.join(" ")} succeeded:\n${output}`);
    if (JSON.stringify(self.snapshot()) !== before) throw new Error(`A failed run changed files:\n${output}`);
    return output;
  };
  return self;
}
