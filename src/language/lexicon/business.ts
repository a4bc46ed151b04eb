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

# Documents and knowledge
page = doc = document = note = article
wiki = knowledge base = kb = handbook
write up, notes, minutes, spec, proposal, memo, brief, report, faq, guide > page, document, note
section, paragraph, heading, bullet, checklist > block, content, text, paragraph
summary = summarize = overview = digest = recap = rundown = gist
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

# Payments, shops and books
payment = charge = transaction
paid, pay, card, declined, checkout > payment, charge
refund = money back = reimburse = credit note
invoice = bill = receipt
unpaid, outstanding, owe, overdue, receivable > invoice, balance, aged
subscription = plan = membership = recurring
renewal, churn, trial, upgrade, downgrade > subscription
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
expense = spending = cost
currency = exchange rate = forex = fx
dollar, euro, usd, eur, gbp, yen, pound > currency, amount, price

# People
employee = staff = worker = personnel
candidate = applicant
hire, hiring, recruit, recruiter, vacancy, opening > job, candidate
time off = leave = pto = vacation = holiday = absence
salary = pay = compensation = wage = payroll
manager, report, department, org chart > employee, team, organization
`;
