/** Words of office and commercial work. ../lexicon.ts explains the rows. */
export const BUSINESS = `
# Mail, chat and calls
email = mail = e mail = message
inbox, newsletter, spam, junk, sender, subject line, mailbox, cc, bcc > email, message
wrote, said, told, heard from, sent, replied > message, email, thread, comment, history
archive, unread, mark as read, star > modify, label, archive
draft = unsent
rule, automatically, auto > filter, rule, automation
out of office = vacation = auto reply = away
channel = room = chat = group chat
dm = direct message = private message
sms = text message = text
catch up, what happened, discussed, recap, backlog > history, message, thread
announce, announcement, broadcast, shout out > post, message, send
call = phone call = voice
voicemail, recording, transcript > call, recording, transcript
notify = notification = alert = remind
recipient, address book, phone number > contact
folder = label = mailbox
post, say, tell, ping, announce, notify, let _ know, heads up > message, send, post
thumbs up, checkmark, react, eyes > reaction
pin, pinned, sticky > pin, message
server = guild = workspace = community
moderator, spammer, troll, timeout > ban, kick, member, role, message
topic, purpose > channel, topic
forum > thread, post, channel
reply, replies, follow up, responses > thread, reply
missed, while i was away, unread, overnight > history, unread, message
away, status, do not disturb, presence > status, presence, profile
bounced, delivered, opened, undelivered > email, event, status, delivery
pdf, attached, enclosed > attachment
signature, alias, forwarding > setting
room, group, server, space, thread > channel, chat, conversation
everyone, the team, folks, all hands > channel, message
privately, directly, one to one > direct message, dm, user
later, tomorrow morning, at 9 > schedule
welcome email, receipt, password reset, transactional > email, template, send
number, text them, whatsapp > sms, message, phone
can t make it, count me in, count me out, attending > respond, rsvp, event
stop seeing, block sender, auto archive > filter, rule
group, team chat, huddle > room, channel
blocked, suppressed, complained, hard bounce > suppression, bounce, block
ring, dial, phone, call back, outbound > call, phone
area code, caller id, toll free, line > phone number, number
pass _ on, pass along, send _ on > forward
file _ under, file away, file _ there, sort > move, folder, label
join link, invite link, url > link, invite
friend request, asked to connect, asked to join, pending > request, invitation
go out, send later, queued > schedule, send
mention, mentioned, tagged, pinged > mention, notification, search
meeting notes, what was said, action item, recorded > transcript, summary, recording

# Calendars
meeting = event = appointment
call, sync, standup, one on one, lunch, interview, session, invite > event, meeting, calendar
calendar = agenda = schedule = diary
free, busy, available, slot, opening, gap, conflict > availability, free busy, calendar
attendee = guest = participant = invitee
rsvp, accept, decline > respond, invitation, event
booking = reservation = appointment
reschedule, postpone > update, event, booking
today, tomorrow, now, this week, next week, timezone > time, date
reminder = alarm = follow up
when can, find a time, works for, double booked > availability, free busy, event
recurring, weekly, series > event, recurrence
room, zoom, video call, conference > meeting, room, event
block, focus time, hold > event, calendar

# Documents and knowledge
page = doc = document = note = article
wiki = knowledge base = kb = handbook
write up, notes, minutes, spec, proposal, memo, brief, report, faq, guide > page, document, note
section, paragraph, heading, bullet, checklist > block, content, text, paragraph
summary = summarize = overview = digest = recap = rundown
slide = deck = presentation = powerpoint
template = boilerplate = blueprint
notebook, vault, space > note, folder, workspace
backlink = link = reference
highlight = annotation
bookmark = favorite = saved = star
trash = bin = recycle bin = deleted
revision, earlier version, previous version > history, version, revision
share, access, collaborator > permission, share
title = name = heading = subject
description = body = summary
signature, sign, contract, nda, agreement > envelope, document, signature, contract
form = survey = questionnaire = poll
response = submission = answer
blog, post, article, entry > post, entry, content, article
cms, content type, content model > entry, content, schema, collection
media, asset, upload > asset, media, file
publish, go live, live > publish
translate, language, french, spanish, german, japanese, chinese > translation, locale, language
runbook, retro, policy, onboarding, prd, rfc, agenda, journal, readme > page, document, note
subpage, child page, nested, under > child, parent, page
append, add to, at the end, at the bottom > append, block, update, patch
frontmatter, metadata, property > property, metadata, tag
daily note, journal entry > note, periodic
spam, moderate, moderation, reader > comment
featured image, hero, cover, banner, alt text > media, image, asset
category, tag, topic > term, taxonomy, category, tag
navigation, header link, footer > menu, item
plugin, theme, add on > plugin, theme, extension
tagline, site title, permalink > setting, site
byline, author, writer, contributor > user, author
choice, option, dropdown value > option, field, property
signer, countersign, signed > recipient, envelope, signature
respondent, filled in, filled out, answered > response, submission
paper, citation, reading list > item, collection, library

# Sales, marketing and support
customer = client = account = buyer
contact = person = lead = prospect
company = organization = business = account = firm
deal = opportunity
pipeline, stage, won, lost, quota, forecast > deal, opportunity, pipeline
call, meeting, touchpoint, interaction > engagement, activity, note
contact, company, deal, lead, ticket, opportunity > object, record, crm
associate = link = relate = attach
rep, salesperson, account manager > owner, user
campaign = newsletter = broadcast = blast
subscriber = contact = recipient = member
audience = list = segment = mailing list
unsubscribe, opt out, bounce > suppression, subscriber
open rate, click rate, ctr, impressions, reach > report, statistic, analytics, performance
ad = advert = advertisement = advertising
ppc, adwords, cpc, sponsored > ad, campaign, keyword
seo = search engine optimization
keyword, backlink, ranking, serp, organic, meta tag > seo, keyword
tweet = post = status = toot
follower, timeline, feed, hashtag, trending > social, post, profile
twitter, instagram, tiktok, linkedin, facebook, reddit > social media, post
support, helpdesk, case, request, complaint, inquiry > ticket, conversation, case
macro = canned response = saved reply
csat, nps, satisfaction > rating, survey, feedback
review = rating = testimonial
competitor, rival, market research > company, market, analysis
closed won, closed lost, close date, renewal, upsell > deal, opportunity, stage
follow up, reminder, call back, next step > task, activity, engagement
log a call, logged, spoke, talked, met with > note, call, activity, engagement
lifecycle, qualified, mql, lead score, lead source > contact, lead, property
territory, book of business, reassign > owner, account
duplicate, dupe, same person > merge, search, duplicate
enrich, firmographic, job title, headcount > person, company, enrichment
sequence = cadence = drip = journey
internal note, private note, whisper > comment, note
snooze, solved, pending, on hold, escalate > status, ticket, conversation, update
help center, faq, how to > article
spend, bid, daily budget, roas, cpa > campaign, budget, insight, report
creative, headline, ad copy > ad, creative, asset
short link, shorten, utm, click > link, url, analytics
retweet, repost, boost, quote > post, repost
indexed, crawl error, search traffic, position > url, sitemap, search, analytics

# Payments, shops and books
payment = charge = transaction
paid, pay, card, declined, checkout > payment, charge
refund = money back = reimburse = credit note
invoice = bill = receipt
unpaid, outstanding, owe, overdue, receivable > invoice, balance, aged
subscription = plan = membership = recurring
coupon = discount = promo = voucher = promotion = promo code = deal
dispute = chargeback
payout = transfer = withdrawal = settlement
balance = funds
price = cost = pricing = rate = fee
product = item = sku = listing = merchandise
catalog, variant, collection > product
stock = inventory = quantity
order = purchase = sale
shipment = shipping = delivery = fulfillment = parcel = package
tracking number, courier, carrier > shipment, tracking
cart = basket
shop = store = storefront
vendor = supplier
quote = estimate = proposal
revenue = income = sales = earnings = turnover
profit, loss, p l, balance sheet, cash flow > report, financial, statement
ledger, journal, bookkeeping, reconcile > accounting, account, transaction
tax = vat = gst
currency = exchange rate = forex = fx
dollar, euro, usd, eur, gbp, yen, pound > currency, amount, price
charged, billed, double charged, overcharged, charged twice > payment, charge, refund, payment intent
bill, billing, net 30, line item > invoice, item
checkout link, buy link, pay link, buy button > payment link, checkout
monthly, annual, per month, per year, tier, seat > price, plan, subscription
percent off, off, free month > coupon, discount
contest, evidence, fraud, fight > dispute
mrr, arr, churned, cancelled > subscription
chase, dunning, nudge, past due > reminder, invoice
in the bank, available, cash, how much money > balance, account
card on file, payment method, wallet > payment method, card
restock, out of stock, sold out, on hand, warehouse > inventory, product, location
shipped, fulfil, unfulfilled, dispatch, label > fulfillment, order, shipment, tracking
return, exchange, rma > return, refund, order
shopper, buyer, purchaser, payer > customer
gift card, loyalty, points > gift card, loyalty, customer
payable, supplier bill, purchase order > bill, vendor, purchase
chart of accounts, trial balance, debit > account, journal, report
payslip, timesheet, pay run > payroll, timesheet, employee
position, holding, portfolio, buying power > position, account, order
limit order, market order, buy, sell > order, trade
candle, bar, ohlc, price history > price, historical, bar, quote
sell, selling, offer, launch, new plan, new tier > product, price
owe, owes, debtor, late payer, unpaid > invoice, receivable, customer
settled, paid, received, wire, remittance > payment, transaction
pause, stop billing, leave, quit, churn > subscription, cancel
switch plan, upgrade, downgrade, prorate, more seats > subscription, update, price
promo, black friday, half price, 20 off > coupon, discount
tracking number, on its way, sent out > shipment, tracking, fulfillment
bestseller, top selling, sales, revenue > order, report, product, transaction
size, color, option, sku > variant, product
money back, refund, partial refund, goodwill, write off > adjustment, credit, refund
payment holiday, skip a month, freeze > pause, subscription
one off, add on, extra charge, setup fee, overage > charge, invoice item, transaction
self serve, manage their billing, update their card > portal, session, payment method
billing address, vat number, tax id, company details > address, business, customer
abandoned, left in the cart, never finished > checkout, cart, order
envelope, spent on, groceries, overspent, left to spend > budget, category, transaction
bank transfer, wired, cheque, cleared, bounced > payment, transaction, bank
expense, receipt, mileage, spend, spent > expense, transaction, purchase
categorize, uncategorized, miscategorized > category, transaction, update
merchant, payee, paid to > payee, vendor, transaction
net worth, savings, checking, credit card > account, balance, asset
stop loss, take profit, long, short, close out > order, position
watchlist, ticker, quote > symbol, watchlist, quote

# People
employee = staff = worker = personnel
candidate = applicant
hire, hiring, recruit, recruiter, vacancy, opening > job, candidate
time off = leave = pto = vacation = holiday = absence
salary = pay = compensation = wage = payroll
manager, report, department, org chart > employee, team, organization
interview, screening, shortlist, offer letter, rejected > application, candidate, interview, stage
sick, day off, out next week, parental leave > time off, leave, absence
clocked, overtime, hours worked, shift > timesheet, attendance, time entry
student, pupil, homework, grade, syllabus, enrolled > course, assignment, submission, enrollment
`;
