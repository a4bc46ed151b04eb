import {
  auth,
  computeScopeUnion,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { ToolfitError } from "../../manifest/errors.ts";
import { type Challenge, ServerError } from "../failure.ts";
import { bareUrl, parseUrl } from "../http/address.ts";
import { listTools } from "../list.ts";
import { secretsOf } from "../secrets.ts";
import { type ConnectOptions, DEFAULT_TIMEOUT_MS, type Target } from "../target.ts";
import { settlesWithin } from "../time.ts";
import { Transcript } from "../transcript.ts";
import { type Callback, listenForCallback } from "./callback.ts";
import { OAuthNetwork } from "./fetch.ts";
import { readLogin, tokenFields, writableLoginFolder, writeLogin } from "./store.ts";

const USER_TIMEOUT_MINUTES = 10;

export interface LoginOptions extends Pick<ConnectOptions, "grants" | "timeoutMs" | "onNotice"> {
  /** Scopes to ask for, besides those that the server names and an earlier login had. */
  scope?: string;
  /** A client that is already registered, or the https URL of a client metadata document. */
  clientId?: string;
  clientSecret?: string;
  /** The loopback port of the redirect URI. Any free one by default. */
  port?: number;
  /** Goes on when the authorization server does not say that it supports PKCE. */
  assumePkce?: boolean;
  /** Takes the user to the page where they decide. */
  visit(page: URL): void | Promise<void>;
}

export interface LoginResult {
  authorizationServer: string;
  scope?: string;
  /** Where the tokens are kept. */
  file: string;
}

/** What the SDK learns and is issued in the course of one login. */
interface LoginState {
  discovery?: OAuthDiscoveryState;
  client?: OAuthClientInformationMixed;
  resource?: string;
  verifier?: string;
  page?: URL;
  tokens?: OAuthTokens;
}

/** Logs in to the server at a typed URL with OAuth, and saves the tokens for later connections. */
export async function login(address: string, options: LoginOptions): Promise<LoginResult> {
  const { grants, timeoutMs = DEFAULT_TIMEOUT_MS, clientId, clientSecret } = options;
  const target: Target = { spec: { transport: "auto", url: address } };
  const transcript = new Transcript(secretsOf(target), options);
  transcript.addSecrets(clientSecret);
  const url = bareUrl(parseUrl(address, transcript));
  writableLoginFolder();
  const earlier = readLogin(url);
  const trusted = [url.origin, ...earlier?.origins ?? []];
  const network = new OAuthNetwork({ trusted, grants, timeoutMs, transcript });
  const challenge = await challengeOf(target, { grants, timeoutMs, onNotice: options.onNotice });
  const flow = {
    serverUrl: url,
    resourceMetadataUrl: challenge?.resourceMetadataUrl,
    scope: computeScopeUnion(earlier?.scope, challenge?.scope, options.scope),
    fetchFn: network.fetch,
  };
  const state: LoginState = {};
  if (clientId !== undefined) {
    state.client = { client_id: clientId, client_secret: clientSecret };
  }

  // A client that the user registered is used again, with the redirect URI that it has.
  const own = clientId === undefined && earlier && !("redirect_uris" in earlier.client)
    ? earlier
    : undefined;
  const port = options.port ?? own?.port;
  const onDiscovery = (discovery: OAuthDiscoveryState): void => {
    if (!options.assumePkce) assertPkce(discovery, transcript);
    // Its secret is for that authorization server alone.
    if (own?.authorizationServer !== discovery.authorizationServerUrl) return;
    transcript.addSecrets(own.client.client_secret);
    state.client ??= own.client;
  };

  const callback = listenForCallback(port);
  try {
    const provider = providerFor(state, callback, transcript, onDiscovery);
    await auth(provider, flow);
    const { authorizationServerUrl, authorizationServerMetadata: metadata } = state.discovery!;
    // Asked now, so that the user does not approve a login that cannot be finished.
    if (metadata?.token_endpoint !== undefined) network.assertAllowed(metadata.token_endpoint);
    const page = network.assertAllowed(state.page!);
    transcript.notice(`The authorization server is ${transcript.excerpt(authorizationServerUrl)}`);
    await options.visit(page);
    const answer = await answerOf(callback);
    const iss = answer.get("iss") ?? undefined;
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata?.issuer,
      issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
    });
    await auth(provider, { ...flow, authorizationCode: codeOf(answer, transcript), iss });

    const scope = state.tokens!.scope ?? page.searchParams.get("scope") ?? undefined;
    const file = await writeLogin(url, {
      version: 1,
      authorizationServer: authorizationServerUrl,
      metadata,
      origins: [...network.origins],
      resource: state.resource,
      scope,
      client: state.client!,
      port,
      ...tokenFields(state.tokens!),
    });
    return {
      authorizationServer: transcript.excerpt(authorizationServerUrl),
      scope: scope && transcript.excerpt(scope),
      file,
    };
  } catch (error) {
    const cause = network.explain(error);
    throw challenge === undefined && state.page === undefined && cause.code === "login-failed"
      ? noLoginOffered()
      : cause;
  } finally {
    await callback.close();
  }
}

/** What the server asks of a client that has not logged in. */
async function challengeOf(
  target: Target,
  options: ConnectOptions,
): Promise<Challenge | undefined> {
  try {
    await listTools(target, { ...options, anonymous: true });
    // It may still offer a login, for calls.
    return undefined;
  } catch (error) {
    if (error instanceof ServerError && error.challenge) return error.challenge;
    if (error instanceof ServerError && error.code === "forbidden") return {};
    throw error;
  }
}

function providerFor(
  state: LoginState,
  callback: Callback,
  transcript: Transcript,
  onDiscovery: (discovery: OAuthDiscoveryState) => void,
): OAuthClientProvider {
  return {
    redirectUrl: callback.url,
    clientMetadata: {
      client_name: "toolfit",
      redirect_uris: [callback.url],
      response_types: ["code"],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: {},
    state: () => callback.state,
    clientInformation: (context) => state.client && { ...state.client, issuer: context?.issuer },
    saveClientInformation(client): void {
      transcript.addSecrets(client.client_secret);
      state.client = client;
    },
    tokens: () => undefined,
    saveTokens: (tokens) => void (state.tokens = tokens),
    codeVerifier: () => state.verifier!,
    saveCodeVerifier: (verifier) => void (state.verifier = verifier),
    discoveryState: () => state.discovery,
    saveDiscoveryState: (discovery) => onDiscovery(state.discovery = discovery),
    saveResourceUrl: (resource) => void (state.resource = resource),
    redirectToAuthorization: (page) => void (state.page = page),
  };
}

/** MCP forbids a login without PKCE. A server from before 2025-06-18 may have no metadata at all. */
function assertPkce(discovery: OAuthDiscoveryState, transcript: Transcript): void {
  const { authorizationServerMetadata: metadata, authorizationServerUrl: url } = discovery;
  if (metadata === undefined || metadata.code_challenge_methods_supported?.includes("S256")) return;
  const problem = "does not say that it supports PKCE (S256), which protects the login";
  throw new ServerError(`${transcript.excerpt(url)} ${problem}`, {
    code: "no-pkce",
    remedy: "Its metadata must list S256 in code_challenge_methods_supported. " +
      "If you know that it checks PKCE all the same, add --assume-pkce",
  });
}

async function answerOf({ answer }: Callback): Promise<URLSearchParams> {
  if (await settlesWithin(answer, USER_TIMEOUT_MINUTES * 60_000)) return await answer;
  throw new ToolfitError(`The login was not approved within ${USER_TIMEOUT_MINUTES} minutes`, {
    code: "timeout",
    remedy: "Run it again, and open the address in a browser on this machine",
  });
}

function codeOf(answer: URLSearchParams, transcript: Transcript): string {
  const code = answer.get("code");
  transcript.addSecrets(code ?? undefined);
  if (code) return code;
  const reason = answer.get("error_description") ?? answer.get("error") ?? "no reason was given";
  throw new ServerError(`The login was refused: ${transcript.excerpt(reason)}`, {
    code: "login-refused",
    remedy: "Run it again and approve it, or ask for less with --scope",
  });
}

function noLoginOffered(): ToolfitError {
  return new ToolfitError("The server lists its tools without a login, and offers none", {
    code: "no-login-needed",
    remedy: "Use the URL as it is",
  });
}
