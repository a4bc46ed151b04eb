/** Words of data, cloud and security work. ../lexicon.ts explains the rows. */
export const OPERATIONS = `
# Databases and data
table = collection = relation
row = record = entry = item = document
column = field = property = attribute
schema = structure = definition = ddl
column, field, foreign key, primary key, data type, structure, layout > schema, describe, table
sql = query = statement
how many, count, total, average, sum, top, per, group by, breakdown > query, aggregate, count, sql
join, select, rows > query, sql, table
slow, sluggish, latency, bottleneck, speed up, optimize > performance, slow, explain, index, trace, metric
query plan, execution plan > explain
migration, alter > schema, migration, table
backup = snapshot = dump
warehouse, dataset, lake > database, table, dataset
base, data source, tracker > database, table
cache, redis, ttl, expiry > key, cache, expire
vector = embedding
semantic, similar, nearest > vector, search, similarity
index = indices
spreadsheet = sheet = worksheet = workbook = excel
cell, range, formula, pivot, tab > sheet, cell, range
csv, tsv, xlsx > spreadsheet, export, import, file, data
chart = graph = plot = diagram = visualization
flowchart, mind map, uml, sequence diagram > diagram
dashboard = panel = report
etl, ingest, sync > pipeline, job, connector
topic, queue, stream, consumer, producer > message, queue, topic, event
dropdown, picklist > select, option, property, field
row, record, entry, data, value > query, sql, find, select, record
customer, order, user, signup, revenue, sale > query, record, table
which, most, least, highest, lowest, more than, fewer than, last month, duplicate > query, aggregate, filter
add a column, new column, drop column, new table, constraint, nullable > migration, schema, alter, field, sql
seed, sample data, test data, load, import, populate > insert, import, create
backfill, set all, bulk update > update, many, sql
full scan, table scan, unindexed, speed up, missing index > index, explain
lock, deadlock, blocking, long running, connection pool > lock, connection, query, activity
vacuum, bloat, how big, disk, storage size > size, statistic, storage, health
shape, look like, fields, what kind > schema, describe, mapping, sample
mapping = schema
shard, replica set, cluster health > shard, cluster, health
view, materialized view, stored procedure, trigger > sql, function, table, schema
row level security, policy, advisor, lint > advisor, security, policy
branch, copy of the database, scratch copy, preview database > branch
connection string, dsn, uri, credentials > connection, url, key
types, typings, orm > type, generate, schema
hash, sorted set, leaderboard, counter > key, hash, set, increment
graph, node, edge, cypher > graph, relationship, query
upsert = insert = add
namespace, partition > index, namespace, partition
lineage, upstream, downstream, depends on > lineage, parent, child, model
kpi, measure, dimension > metric, dimension, query
lag, offset, dead letter, backlog > consumer, queue, topic, message
question, saved query, look > card, query, dashboard
header, bold, border, highlight, conditional > format, style, cell
missing, null, blank > filter, find, query
sum, average, grouped, by month, by country, by status, distribution, distinct > aggregate, group, query
dump, extract, download, csv, json > export
rename, call it > rename, update
expire, lifetime, evict, stale > expire, ttl, delete
session, rate limit, counter > key, value
queue, enqueue, dequeue > list, push, pop
rank, score, top players, high score > sorted set, range
publish, subscribe, broadcast > channel, message, publish
allowlist, my ip, can t connect, network access > access list, network, ip, connection
database user, read only user, service account > user, role, credential
free tier, sandbox, scratch, throwaway > cluster, branch, project
point in time, restore, recover, undo > backup, restore, snapshot, branch
wake, unpause, asleep, inactive, idle > restore, resume, pause, project
full text, fuzzy, relevance, typo tolerant, synonym, facet > search, index, setting
reindex, analyzer, alias > index, mapping
spreadsheet, tab, column a, row 1 > worksheet, range
sum up, subtotal, vlookup, calculated > formula

# Cloud and operations
server = host = machine = node = instance = box
droplet, ec2, compute > instance, server, vm
container = pod = docker
pod, deployment, service, ingress, configmap, daemonset, statefulset, workload > resource, kubernetes
replica, scale up, scale down, capacity > scale, replica
chart, helm > helm, release
crash loop, oom, restarting, pending, unhealthy > log, event, describe, status
bucket = blob = object storage = s3
disk = volume = storage = drive
lambda = function = serverless = worker
domain = dns = zone = hostname
cname, mx, txt record, subdomain, nameserver > dns, record, domain
firewall = security group = acl
vpc, subnet, ip, port, ingress > network
cdn, edge > cache, distribution
region = location = zone = datacenter
quota = limit = allowance
cost = spend = bill = billing = expense = charge
cheap, expensive, budget, pricey > cost, price, usage
stack, terraform, bicep, cloudformation, pulumi > template, infrastructure, resource
tunnel = port forward = proxy
maintenance, evict, unschedulable > drain, cordon, node
tenant = account = organization = workspace
cluster, context > cluster, context
sku, tier, size, plan > plan, sku, size
best practice = guideline = guidance = recommendation = advice
app = service = site = project
dyno, worker, process type, formation > process, scale, instance, dyno
environment variable = env var = config var = variable = secret
addon, plugin, managed database, redis, postgres > addon, database, service
maintenance mode, maintenance page, downtime > maintenance
promote, staging to production > pipeline, promote, deployment
bigger, smaller, upsize, downsize, more memory, more cpu > resize, scale, size, plan
more instances, fewer instances, spike, traffic, load > scale, replica
manifest, yaml > apply, resource, template
image, tag, registry, dockerfile > image, registry, container
compose, stack > container, compose, service
custom domain, point at, apex, www, ttl > domain, dns, record
https, expiring, renew > certificate
redirect, rewrite, header, route > rule, route, redirect
waf, ddos, rate limit, block ip, allowlist, whitelist, blocklist > firewall, rule, ip, security
ssh key, key pair > key
floating ip, static ip, elastic ip, reserved ip > ip, address
image, restore point > snapshot, backup, image
idle, unused, orphaned, underused, wasted, oversized > usage, cost, metric, recommendation
kv, object, upload > key, object, storage, bucket
cron job, scheduled job, timer > schedule, cron, job
edge function, cloud function, api route > function
preview, preview url, deploy preview > deployment, url
build log, deploy log, build failed > log, build, deployment
password protect, private, public > access, visibility, permission
subscription, project, account, team > account, organization, team
down, 502, 503, not responding, won t start, keeps restarting > log, status, process, restart
ship, push live, put online, publish, go live > deploy, deployment
previous deploy, last release, roll back > deployment, release, rollback
api key, connection url > variable, config, env, secret
contact form, submission, signup form > form, submission
who has access, collaborator, teammate > member, access, team, collaborator
what do we have, everything running, inventory, estate > list, resource
spend, invoice, last month s bill, forecast > billing, cost, usage
reachable, expose, open port, public, internet facing > firewall, network, port, domain
persistent, mount, attach storage, out of space > volume, disk
purge, stale content, old version > cache, purge
bucket policy, presigned, signed url > url, policy, object
playbook, inventory, module, provider, state, drift > plan, module, provider, workspace, run
auth user, sign in method, claim > auth, user
security rules, rules file > rule, validate
box, vps, bare metal, rig > server, instance, machine
hung, wedged, unresponsive, bounce > restart, status, control
running, hosted, serving, self hosted > application, service, deployment
rake, one off job, maintenance script > task, job, command, execute
proxy host, reverse proxy, upstream, backend > proxy, route, service
lease, dhcp, vlan, access point, ssid, guest network > client, network, device

# Monitoring and incidents
alert = alarm = monitor
incident = outage = downtime
on call = oncall = rotation = pager = shift
error = exception = failure = crash = fault
metric = measurement = time series = telemetry
cpu, memory, load, throughput, latency, error rate, p95, p99, spike > metric, usage, performance, process
trace = span = apm
health = healthy = uptime = availability = status
up, down, alive, reachable, responding, working > health, status, ping
silence = mute = snooze = suppress
slo = sla = objective
who did, who changed, who made, who was, audit trail, somebody, someone changed > audit, log, history, activity
postmortem, runbook, playbook > document, page, incident
event = activity = occurrence
traffic, visitor, pageview, conversion, funnel, retention, engagement > analytics, insight, metric, report, event
exception, crash, error, regression, throwing > issue, event, error, trace
affected, impacted, how many users, how often, frequency > event, count, statistic, tag
firing, going off, noisy, paging, paged, triggered > alert, incident, monitor, rule
threshold, warn when, notify when, alert me > alert, monitor, rule
problem = incident = issue = anomaly
who is on call, cover, swap, handoff > oncall, schedule, override
escalate, escalation, page > escalation, incident, responder
maintenance window, quiet > downtime, silence, mute, maintenance
slow, timeout, latency, slowest > trace, span, transaction, performance
promql, prometheus, gauge, histogram > metric, query, prometheus
logql, loki, log line, 5 xx, 500 s > log, query
data source = datasource
graph, panel, widget, tile > dashboard, panel, chart
service, host, entity, dependency > service, entity, host
synthetic, uptime check, heartbeat > check, monitor, test
status page, subscriber, component > status, incident, component
replay, recording, session > session, replay, recording
error budget, burn rate > slo
mark, note, marker > annotation
dau, mau, active users, churn, signup > insight, trend, query, event, user
client key, dsn > dsn, key
unresolved, new errors, top errors, noisiest, blowing up, spiking > issue, error, event
stack trace, breadcrumb, culprit, root cause > event, error, crash, detail, analysis
fixed, handled, dealt with, ignore, won t fix > resolve, status, update
introduced, started after, which deploy, which version > release, deployment
ack, on it, taking it, looking into > acknowledge, incident
wake, page, escalate to, rope in > responder, oncall, incident, escalation
mitigated, timeline > note, activity, incident
flame graph, hot path, hotspot, allocation > profile
rps, qps, throughput, saturation, utilization, error rate > metric, query
drop off, step, conversion, journey > funnel, insight
came back, returning, sticky > retention, cohort
referrer, source, campaign, bounce rate, top pages > report, traffic, analytics
slow to load, load speed, first paint > performance, trace
cpu bound, hot loop, busy loop > profile, trace
went down, outage, blip, flapped > incident, event, uptime, alert

# Security and identity
secret = credential = password = token = api key
leaked, exposed > secret, scanning, alert
vulnerability = advisory = security alert = finding
vulnerable, insecure, exploit, sast, security > vulnerability, alert, scanning, security
permission = access = role = privilege = right
who can, allowed, entitled > permission, role, policy, member
policy = rule
user = member = person = account
teammate, colleague, coworker, staff, everyone, who, seat > user, member
team = group = squad
whoami = me = self = current user = my account = my profile
sso, mfa, 2 fa, oauth, saml > authentication, connection, identity
malware, phishing, threat, ioc, suspicious > threat, scan, reputation, report
rotate, regenerate, compromised, reissue > key, secret, token, rotate
locked out, reset password, suspended > user, password, unlock, block
failed login, brute force, sign in attempt > log, event, authentication
callback, redirect uri, client id, spa > application, client
scope, audience, grant > permission, resource server, api, grant
leaver, left the company, offboard, departed > user, member, deactivate, remove
new hire, joiner, onboard, newcomer > user, member, invite, add
admin, owner, viewer, editor, read access, write access > role, permission, member
license, sbom, supply chain > dependency, package, license, scan
false positive, dismiss, accept risk > alert, finding, status, ignore
compliance, soc 2, gdpr, hipaa > control, policy, audit, compliance
vault, keychain > secret, vault, item
`;
