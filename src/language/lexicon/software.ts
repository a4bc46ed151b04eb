/** Words of software work. ../lexicon.ts explains the rows. */
export const SOFTWARE = `
# Abbreviations
repo = repository
pr = pull request = mr = merge request = change request
config = configuration = setting = preference = conf = cfg
env = environment
var = variable
db = database
doc = document
docs = documentation
dir = directory = folder
app = application
org = organization
msg = message
info = information = detail = metadata
stat = statistic = metric
auth = authentication = login = sign in = log in
authz = authorization = permission
admin = administrator
dep = dependency
pkg = package
lib = library
func = function = fn
param = parameter = argument = arg
spec = specification
prod = production
dev = development
ws = workspace
proj = project
img = image = picture = pic = photo
vid = video = clip = movie
sim = simulator = emulator
k8s = kubernetes = kube = kubectl
vm = virtual machine = instance
ns = namespace
svc = service
lb = load balancer
cert = certificate = ssl = tls
vuln = vulnerability = cve
perf = performance
ui = user interface = screen
js = javascript
ts = typescript
py = python
md = markdown
regex = regular expression
tx = txn = transaction
qty = quantity
addr = address
attr = attribute = property = field
ref = reference
rev = revision = version
cmd = command
proc = process
mem = memory = ram
kv = key value
ai = artificial intelligence = llm
ml = machine learning
tts = text to speech
stt = speech to text = transcribe
ocr = text recognition
a11y = accessibility
i18n = l10n = localization = translation = locale
mac = macos
postgres = postgresql = pg
mongo = mongodb
dupe = duplicate
sub = subscription
rg = resource group
iac = infrastructure as code
rbac = role based access

# Version control and review
codebase, source, monorepo > repository, code, file
readme, changelog, license, dockerfile, makefile, manifest, lockfile, module > file, content
typo, misspelling, spelling, wording, hardcoded > file, content, edit, text
diff = patch = change = changeset
hotfix, trunk, master, main > branch
committed, pushed, sha, checked in > commit
who wrote, who changed, last touched, who introduced, authored > blame, commit, history
history = log = timeline = activity
what changed, since, between > diff, compare, commit, history
uncommitted, unstaged, working tree, dirty > status, diff
feedback, remark, nit, critique, suggestion > comment, review, note, discussion
comment = note = reply = remark
thread = discussion = conversation
heads up, pointer, explanation, saying, mention > comment, note, message
inline, line by line > review comment, diff, thread
approval, approve, sign off, lgtm, reviewer > review, approval
conflict, behind, out of date, rebase > branch, merge, conflict
release = version = tag
release notes, changelog > release, commit, tag
snippet = gist = paste
contributor = collaborator = maintainer = member
usage, caller, call site, defined, implemented, referenced, mentioned > search code, reference, symbol, definition
everywhere, anywhere, where > search
class, method, function, interface > symbol, code, definition
emoji = reaction
thumbs up, upvote, heart, like > reaction, vote

# Builds, tests and releases
ci = pipeline = workflow = build
ci, cd, nightly, github actions > job, run, action, check, status
step, stage > job, task
green, red, passing, pass, failing, broken > status, check, result, run
fail, broke, crash, blew up, went wrong, error, exception > log, error, failure, output
why, root cause, diagnose, debug, troubleshoot, investigate > log, event, error, detail
log = output = console
stack trace = stacktrace = traceback = backtrace = call stack
flaky, intermittent, unstable > flaky, test
unit test, e2e, smoke, regression, qa, spec > test, suite, case
covered, untested, exercise > coverage
compile = build
artifact = asset = binary
nightly, daily, weekly, hourly, cron, recurring, every day, every week, every morning > schedule, cron
lint = validate = check = verify
valid, syntax, sanity check, well formed > validate, lint, check
deploy = deployment = rollout = release
rollback = revert = undo = roll back
staging, production, prod, preview, sandbox > environment, deployment
flag = toggle = feature flag = feature gate = gate = switch
experiment = ab test = split test
variant = variation = treatment
rollout, percent, beta, cohort, audience > targeting, segment, rule
runner = agent = executor
hook = webhook = callback
delivery > event, webhook
library, dependency, npm, pip, crate, gem > package, dependency
outdated, upgrade, bump, latest > version, update
breakpoint, debugger, step through, pause > debug, breakpoint, stack, variable

# Issues and planning
issue = ticket = bug = work item = story
task = todo = to do = action item = chore
defect, bug report, feature request, incident, problem, complaint > issue, ticket
card, task, todo, epic > issue, item
subtask = sub issue = child = checklist item
epic = initiative = parent
sprint = iteration = cycle = milestone
board = kanban
column, lane, swimlane > list, status, column, section
backlog, roadmap, queue > issue, item, project, board
label = tag = category
assignee = owner = assigned
my plate, assigned to me, my, mine, myself > me, my, current user, self
deadline = due date = due
overdue, late, due > due, date, task
priority = severity = urgency
urgent, critical, blocker, p0, p1 > priority
blocked, blocking, depends, related, duplicate > link, dependency, relation
status = state
done, in progress, closed, reopen, resolved, completed, wontfix > status, state, transition
estimate = story point = effort
worklog = time entry = timesheet = time tracking
hour, time spent, billable > time entry, worklog, capacity
workload, loaded, bandwidth, availability, days off > capacity
stale, inactive, old, untouched > search, updated, list
inbox, ping, unread, mention > notification, message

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
sso, mfa, 2fa, oauth, saml > authentication, connection, identity
malware, phishing, threat, ioc, suspicious > threat, scan, reputation, report

# Files and the local machine
file = document
subfolder, subdirectory, desktop, downloads > directory, folder
tree, hierarchy, layout, structure, nested > tree, directory
size, big, large, space, disk usage > size, info
modified, created, timestamp, last changed, how old > info, metadata, modified
content = body = text
says, contain, inside, what's in > content, read
grep = search = find
zip = archive = compress = gzip = tar
process = pid = program
hog, hung, frozen, stuck, runaway, running > process, session
terminal = shell = command line = console = bash = cli
script, npm, make, dev server, repl > command, process, run, execute
clipboard = pasteboard
attachment = attached file = upload

# Browsers and devices
website = site = webpage = web page = page
url = link = address
homepage, landing page, storefront, web app, portal > navigate, page, url, browser
go to, visit, open, browse, load, head to > navigate, open
button, link, menu, checkbox, icon, tab > click, element, tap
click = tap = press = hit
type = enter = input = fill
form, field, textbox, credentials, search box > fill, type, form, input
sign in, log in, login, sign up, register, checkout, submit > fill, type, click, form
dropdown, pick, choose > select, option
popup = dialog = modal = prompt = alert
screenshot = screen capture = screengrab = capture
picture, pic, image, looks like, visual, appearance > screenshot
on screen, visible, appears, displayed, shows up, layout > snapshot, element, visible, wait
dom = html = markup
until, hang on, finish loading, appears > wait
scroll = swipe = wheel
tooltip, mouse over > hover
drag = drop = drag and drop
keyboard, shortcut, hotkey, escape, enter key > key, press
width, viewport, responsive, phone, mobile, tablet > resize, viewport, emulate, device
dark mode, light mode, theme > appearance, color scheme, emulate, theme
xhr, ajax, api call, request, 404, 500, endpoint > network, request, response
javascript error, js error, warning > console, message
offline, throttle, slow connection > network, emulate
mock = stub = intercept = fake
session, logged in > cookie, storage, session
window = tab
film, clip, screencast, demo > video, record
page speed, lighthouse, web vitals, lcp > performance, trace, audit
iphone, ipad > ios, simulator, device
pixel, apk > android, emulator, device
phone, handset, hardware, physical > device
gps, coordinates > location
rotate, landscape, portrait > orientation
launch = open = start = boot
scrape = crawl = extract = fetch
online, internet, google, the web > web, search
article, blog post > page, content, url

# Design and AI
mockup, wireframe, prototype, artboard > design, frame, image, file
layer, frame, component, shape > node, element, component
color, font, typography, spacing, palette > style, token, variable, theme
icon, logo, illustration, banner, thumbnail, avatar > image, asset
model = llm
prompt = instruction
chatbot, bot, assistant > agent, ai
remember, recall, memorize, forget, fact > memory, observation, entity
relationship = relation = link = connection = edge
entity = node = object
how to, how do i, tutorial, example, manual, guide, api reference > documentation, docs, guide
fine tune, training > model, job, dataset
`;
