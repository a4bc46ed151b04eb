/**
 * What people say for the things that tools of every field are named after. ../lexicon.ts explains
 * the rows.
 */
export const THINGS = `
# People and groups
person, people, folks, somebody, anyone, everybody, he, she, him, her, his > user, contact, member, person
boss, intern, contractor, engineer, designer, developer, analyst, newcomer, freelancer > user, member, employee
client, buyer, patron, tenant, guest, donor, partner, supplier, vendor, prospect, payee > contact, customer, company
sender, recipient, author, issuer, originator > contact, user, author
crew, department, unit, guild, cohort, circle > team, group
belongs, joined, part of, roster, headcount, lineup > member, team, membership
i, am i, my own, signed in as, logged in as > me, current user, authenticated, profile, whoami
bio, avatar, display name, nickname, handle, job title > profile, user
phone number, email address, mailing address, reach, contact details > contact, user, profile
manager, lead, head, point of contact, in charge, responsible for > owner, assignee, admin
login, seat, license, credentials > account, user
befriend, friend request, join request, invitation > request, invite, contact

# Ways to group and mark
section = category = group = folder = bucket
collection = group = set = list
kind, type, class, genre, topic, theme > category, type, tag
marked, flagged, stamped, badge, sticker > tag, label, flag
column, stage, phase, bucket, step > section, status, state, list, stage
choice = option = value = alternative
field = attribute = property = custom field
dropdown, multi select, choice, allowed value > option, field, property
preset, reusable, starter, skeleton, canned > template
view, layout, saved filter, grid, gallery > view
portfolio, program, initiative > project, portfolio
nested, beneath, inside, belongs to > parent, child, sub
prerequisite, waiting on, blocked by, comes after, holding up, precede > dependency, link, relation
tied, connected, attached, linked, belongs with, works at > association, relation, link
favorite, starred, pinned, shortlist > favorite, star, bookmark, pin
red, orange, yellow, green, blue, purple, pink, grey, gray > color, label
record type, entity type, data model > object, schema, type
place for, room for, box for, slot for, somewhere to > field, property, column
step, substep, to dos, bullet point > item, subtask, checklist
by region, by department, by team, cost center, dimension > category, group, segment
order, first, last, top of, bottom of, above, below > position, order, sort

# Text and talk
remark, annotation, memo, aside, observation, two cents > comment, note
explain, explaining, thank, thanking, noting, asking, telling, letting > comment, message, note
said, say, talking, chatter, discussion, conversation, replies, wrote > message, comment, thread, history
story, activity, feed, update, timeline > comment, activity, event
question, answer, ask > message, comment, question
wording, phrasing, copy, sentence, line, word, paragraph > text, content
headline, caption, called, named, titled > title, name
blurb, intro, abstract, about > description, summary
poll, vote, ballot > poll, reaction, vote
shareable, permalink, deep link, short link > link, url, share
write on, write under, leave word, say that, mention that, note that > comment, note
gist, tldr, highlights, takeaways > summary, message, content
invite link, invite url, join link, public url > link, invite, share

# Time
monday, tuesday, wednesday, thursday, friday, saturday, sunday, weekend, tonight > date, day, due
january, february, april, june, july, august, september, october, november, december > date, month
yesterday, last night, last week, last month, this morning, ago, lately, so far > recent, history, time, date
quarter, q1, q2, q3, q4, fiscal, year to date, year end > period, report, date
utc, pst, est, cet, local time, what time > timezone, time
every hour, every night, every month, periodically, regularly, automatically > schedule, recurring, automation
expire, expiring, lapse, run out, valid until > expiration, ttl, renewal
earlier, previously, used to, originally, before the change > history, version, previous
remind, reminder, nudge, don t forget, chase > reminder, task, notification
shift, rota, roster, duty, covering > schedule, shift, oncall
every monday, every tuesday, every wednesday, every thursday, every friday > schedule, recurring, cron
every saturday, every sunday, each day, each night, each week, midnight, once a day, once a week > schedule, recurring, cron
break, hiatus, on hold, for a while, temporarily, for now > pause, suspend, snooze
how long, took, elapsed, duration > time, duration, performance, trace

# Amounts and measures
how many, number of, tally, headcount > count, statistic, list
trend, over time, growth, per day, per week, daily, compared > metric, statistic, analytics, report, history
performing, doing, results, numbers, figures, stats > report, statistic, analytics, performance
used, using, consumed, consumption, burned, remaining, left, allowance > usage, quota, limit, balance
ranking, leaderboard, busiest, most active, most popular > top, statistic, rank
progress, how far along, finished yet, still running, done yet, ready > status, progress, result
outcome, verdict, turned out, came back, returned > result, response, output
healthy, okay, fine, alright, degraded, flapping > health, status
big, huge, tiny, gigabyte, megabyte, gb, mb > size, storage
total, subtotal, owed, worth, value > amount, balance, total
would cost, would happen, would change, what if, before committing, ballpark > preview, estimate, simulate, plan
running low, running out, maxed out, near the limit, throttled > quota, limit, usage

# Places and devices
london, paris, berlin, madrid, rome, amsterdam, lisbon, dublin, vienna, zurich, stockholm > location, city, place
new york, san francisco, seattle, chicago, boston, austin, los angeles, toronto, vancouver > location, city, place
sydney, singapore, beijing, shanghai, seoul, mumbai, delhi, dubai, cairo, sao paulo > location, city, place
europe, asia, america, germany, france, japan, india, canada, uk, eu, frankfurt, virginia > region, country, location
whereabouts, located, geolocation, position, lat, lng > location, coordinate
upright, horizontal, vertical, tilt, rotation > orientation, rotate
paste, pasted, copied > clipboard
brightness, dim, volume, mute, battery, wifi, bluetooth > device, setting, state
apk, ipa, aab, binary, sideload > install, app
open app, installed app, home screen > app, launch
sideways, on its side, upside down > orientation, rotate
from my laptop, from my machine, locally > forward, tunnel, proxy, local

# Files and media
pdf, scan, receipt, contract, letter, statement, paperwork, form > document, file, attachment
photo, selfie, snapshot, logo, graphic > image, media, file
original, hard copy, local copy, offline copy > download, export, file
preview, cover, miniature > thumbnail, preview
deleted, removed, binned, lost, gone, by accident, by mistake > trash, restore, deleted, history
compressed, bundle, tarball > archive, zip
recording, footage, clip > video, audio, recording

# Settings and rules
preference, default, option, knob, parameter, tweak > setting, config
enabled, disabled, turned on, turned off, switched on, active > status, setting, enable, toggle
whenever, each time, as soon as, going forward, in future, automatically > rule, automation, workflow, trigger, webhook
condition, criteria, matching, only if > rule, filter, condition
incoming, callback, endpoint, notify our, call our > webhook, subscription
allowed, permitted, denied, can see, can edit, restricted, private, hidden, visible > permission, access, visibility
supported, available, offered, possible, kinds of, types of > list, type, option, capability
sign off, approved, authorised, authorized, pending, awaiting > approval, status, approve
unapprove, back to draft, withdraw, reopen > revert, reopen, draft
consent, opt in, gdpr > subscription, consent, preference
from now on, never again, any future, always > rule, filter, automation, default
call us, ping our, tell our server > webhook
bugging, bothering, spamming, noisy, too many emails > notification, subscription, mute
key, client key, publishable key, access key > token, key, credential
on the site, on the website, publicly, visitors see, readers see > publish
saved prompt, prompt, gpt > ai, prompt, template
`;
