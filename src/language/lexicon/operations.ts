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
mapping = schema
upsert = insert = add
question, saved query, visualization, tile, widget > card, chart, panel, query
bold, italic, font, border, shade, highlight, currency format, wrap > format, style, cell
header, total row, figure, number, entry, line > value, row, cell, range
freeze, hide, column width, row height > property, dimension, sheet
funnel, retention, conversion, signup, visitor, pageview, traffic > insight, analytics, report, event, query
index, shard, reindex, analyzer > index, mapping, search
lag, backlog, dead letter, poison, stuck message > queue, consumer, job, offset
lineage, upstream, downstream, depends on > lineage, dependency, model
lock, deadlock, connection, long running > session, activity, query, connection
vacuum, bloat, cache hit, unused index > health, statistic, maintenance, index

# Cloud and operations
server = host = machine = node = instance = box
container = pod = docker
bucket = blob = object storage = s3
disk = volume = storage = drive
lambda = function = serverless = worker
domain = dns = zone = hostname
firewall = security group = acl
region = location = zone = datacenter
quota = limit = allowance
cost = spend = bill = billing = expense = charge
tunnel = port forward = proxy
tenant = account = organization = workspace
best practice = guideline = guidance = recommendation = advice
app = service = site = project
environment variable = env var = config var = variable = secret
cname, a record, mx, txt, subdomain, nameserver, point _ at > dns, record, domain, zone
cdn, edge, stale copy, cached > cache, purge
replica, scale up, scale down, more capacity, autoscaling > scale, deployment, instance
droplet, vps, ec2, guest, hypervisor > server, instance, vm, node
cpu, ram, memory, disk space, load, utilization > metric, usage, resource, status
crash loop, oom, evicted, restarting > pod, event, log
helm, chart, manifest, yaml > release, resource, apply
terraform, stack, drift, provision > plan, workspace, run, resource, module
ip, subnet, vlan, vpc, wifi, ssid, router, gateway > network, device, client
open port, allowlist, whitelist, block _ ip, ingress > firewall, rule
https, expiring certificate > certificate, domain
compose, image, registry > container, image, stack
signed link, temporary link, download link > url, presigned, share, export
maintenance, out of rotation, out of service > drain, cordon, maintenance, downtime

# Monitoring and incidents
alert = alarm = monitor
incident = outage = downtime
on call = oncall = rotation = pager = shift
error = exception = failure = crash = fault
metric = measurement = time series = telemetry
trace = span = apm
health = healthy = uptime = availability = status
silence = mute = snooze = suppress
slo = sla = objective
event = activity = occurrence
problem = incident = issue = anomaly
data source = datasource
firing, threshold, triggered, went off, paged, noisy > alert, rule, monitor, incident
maintenance window, planned work, quiet hours, mute, silence > downtime, maintenance, silence
healthy, unhealthy, degraded, everything ok > health, status, overview, check
escalate, page, wake up, responder > escalation, oncall, incident
cover, swap shift, take over > override, schedule, oncall
spike, error rate, p95, p99, throughput > metric, query, trace
postmortem, timeline, status page > incident, note, update
ping, heartbeat, probe, synthetic > monitor, check

# Security and identity
secret = credential = password = token = api key
vulnerability = advisory = security alert = finding
permission = access = role = privilege = right
policy = rule
user = member = person = account
team = group = squad
whoami = me = self = current user = my account = my profile
colleague, teammate, coworker, contractor, new hire, intern, somebody, who > user, member
admin, owner, viewer, editor, guest, read access, write access > role, permission, member
2 fa, mfa, two factor, two step, sso, require, enforce > policy, factor, setting
locked out, forgot, reset > password, user, unlock
rotate, leaked, compromised > token, key, secret, credential
left the company, leaver, offboard, departed > user, member, deactivate
who did, who accessed, who changed, suspicious, trail > audit, log, event, activity
login, passphrase, totp, one time code > item, vault, credential, password
malware, phishing, hash, ioc, reputation > threat, report, scan, indicator
false positive, accept _ risk, won t fix, safe > status, dismiss, resolve, finding
`;
