/**
 * Everyday ways to ask for an action, beyond its own verbs in ../actions.ts. A row is
 * `phrases > actions`, the likeliest action first. "_" stands for up to four words, and so may the
 * space before a last "up", "down", "out", "off", "back" or "away".
 */
export const REQUESTS = `
show me, tell me, give me, look at, look into, look through, look over, go through, go over > get, list
pull up, bring up, dig up, dig into, dig through, grab, skim, study, catch me up, walk me through > get, search
what, which, who, whose, when, where, why, how > get, list, search
all, every, each, inventory, available, overview > list
detail, details, info, information, properties, about > get
look for, hunt, track down, figure out, work out, find out, spot, search for > search, get
make sure, double check, sanity check, see if, see whether, ensure, confirm, keep an eye > check, get
how many, how much, total, average, top, rank, breakdown, break down, tally > analyze, search
hang on, hold on, wait for, until > check
picture, pic, photo of, screen grab, screengrab > screenshot
save _ locally, save _ to disk, pull down, back up > download, copy
review, walk through, sift through, comb through, read through, page through, run through, scan > get, list
keep tabs, watch, tail, follow, check on, check up on > get, check
recap, brief me, fill me in, bring me up to speed, sum up, size up, read me, read back > get, list, analyze
dry run, trial run, what if, rehearse, price up > check, analyze
profile, benchmark, time how, measure > analyze, record, start

set up, spin up, stand up, put together, put up, whip up, knock up, draw up, come up with > create
write up, write down, jot, note down, type up > create, write
open a, open an, open new, file a, file an, raise, log a, log an, report a, cut, start a, start an > create
a new, brand new, a fresh, build a, build an, design, sketch, author, introduce > create
put _ in, put _ into, put _ on, put _ under, stick, drop _ in, drop _ into, throw _ in, include > create, move, update
record, capture, keep track, note that, log, enter, track > create, write
onboard, sign up, enrol > create, share, grant
book, arrange, organize a, line up, block out, block off, pencil in > create, schedule
leave a, leave an, leave _ comment, leave _ note, leave _ feedback, chime in, weigh in > comment, create
answer, get back to, write back, follow up, thank, acknowledge, explain why > comment, send
give _ a, give _ an > create, update, grant
bring _ down to, bring _ up to, dial, crank, beef up, max out > update, scale
slot in, pop, plug, load _ into, stash, stuff > create, write, upload
add _ to, append, extend, keeping > update
shove, bump _ to, advance, promote, demote, send back, kick _ to > move, update
get _ back up, get _ back online, unstick, kick > restart, start
put _ into maintenance, take _ offline, cut off, lock down, lock out, suspend > toggle, lock, update, pause
switch to, switch over, change to, point _ at, work in > toggle, connect, revert
rotate, regenerate, reissue, roll > update, create, clear
attach, add _ file, add _ photo > upload
grab, save, keep a copy, print, pull > download, write
snapshot, take a snapshot, take a backup, back up, checkpoint > copy, create
contest, fight, dispute, appeal > update, approve
fold, merge _ into > update
mess with, tamper with, fiddle with, tinker with, meddle with, play with, affect, disturb > update
put _ on, put _ onto, load _ onto, sideload, get _ onto > install, create, upload
bring in, pull in, feed _ into, file _ as, send up, post > upload, create
make _ think, make _ look, act as if, as if, as though > emulate, update
break _ into, break down, split _ into, divide _ into, carve out, spin off > create
set up, knock together, lay out, kick off a, begin a, issue a, issue an, declare, register > create
note, note on, mention, remark, annotate, point out, explain > comment, create
reflect, indicate, show that, make sure, make clear > update, create
tick off, check off, cross off, mark _ finished, mark _ resolved, call _ done > close, update
hook up, wire up, attach _ to, tie, pair, map _ to, associate > link, create
hand _ over, hand off, pass _ to, put _ in charge, make _ owner > assign, update
get _ into, get _ onto, get _ on, get _ set up, get _ added, put _ through, key _ in > create, move, upload
get _ fixed, get _ changed, get _ updated, get _ sorted, sort out, straighten out, put _ right > update
stop, no longer, no more, from here on, keep _ from, prevent > toggle, update
belongs, goes under, goes in, goes into, goes to, should go > move, update, assign
write on, write under, say on, say under, put _ note, drop _ note, add _ note, jot _ on > comment, create
start tracking, start collecting, make room for, open up a, spin out, rig up, cook up, mint > create
turn _ into, reproduce, redo _ as, mirror, same as, model _ on, reuse > copy, create

bump, tweak, touch up, reword, rephrase, polish, swap, swap out, switch, shift, redo > update
increase, decrease, raise, lower, reduce, double, halve, boost, grow, shrink, widen, narrow, cap > update, scale
make _ private, make _ public, make it, make them, make the, make this, turn _ into > update, convert
point _ at, point _ to, repoint, bring _ up to date, catch up, keep _ in sync > update, sync
fill in, fill out, flesh out, backfill, standardize, normalize, tidy, tidy up, clean up > update, type, move
take _ out of, take off, get _ out of, pull _ out of, pull _ from > delete, update, move
push back, push out, push _ to, bring forward, delay, defer, move up > schedule, update
call it, name it, call them, give _ name, change _ name > rename, create
sort, organize, organise, reorganize, file away, file _ under, sweep, group, nest, transfer > move, update
drag, pull _ over, pull _ to, pull _ from > click, move
make a copy, branch off, base _ on > copy, create
hand _ to, hand over, hand off, give _ to, put _ on, route _ to, take over, reassign > assign, update
triage, classify, mark _ as, prioritize, escalate > label, update
tick off, cross off, wrap up, close out, sign off, settle, mark _ done, mark _ complete, finish > close, update
clear, clear out, silence, quiet, hush > close, archive, clear, delete
shelve, put away, park, mothball, retire, sunset, deprecate > archive, delete, toggle
bring back, put back, get back, resurrect, revive > reopen, revert
sign off, green light, greenlight, okay, thumbs up, lgtm, turn down, request changes > approve
say ok, say yes, say no, agree > approve, click, manage
ask _ to, loop in, tag in, cc > approve, assign, send, comment
turn on, turn off, turn _ on, switch on, switch off, switch _ on, flip > toggle, update
roll out, ramp, ramp up, serve, target > update, toggle, deploy
give _ access, let _ in, open _ up to > grant, share
hook up, wire up, tie _ to, connect _ to, plug in > link, connect, create
sign in, log in, log into, sign into > connect, type, click
fire up, boot up, start up, bring up, power on, get _ running, get _ going, kick off, turn on > start, run
bounce, cycle, power cycle, recycle > restart
put _ on hold, freeze > pause
roll back, back out, go back to, take _ back to, reverse, downgrade > revert, deploy, trigger
leave the page, leave the site, go to, head to, head over, browse to, load, open, land on > navigate
hit, push, pick, tick, check the, uncheck, submit, expand, accept > click
key in, put in, write in, search for > type
pretend, simulate, fake, spoof > emulate, update
film, video, screen record > record, start
should be, should say, should read, should have, should show, should carry, should point > update
needs to be, has to be, ought to be, supposed to be, is wrong, are wrong, is outdated > update
make _ show, make _ appear, make _ say, make _ read, make _ due, make _ required, make _ optional > update
make _ bigger, make _ smaller, make _ longer, make _ shorter, lengthen, shorten, loosen, tighten > update, scale
color, recolor, restyle, bold, reformat, cut _ to, top _ with, round, blank out > update
call _ it, relabel, rebrand > rename, update
bring _ forward, pull _ forward, pull _ in, slide, slip, give _ more time > schedule, update
take a break, a break, break from, time out, sit out, stand down, put _ to sleep, hibernate > pause, stop
unpause, unfreeze, unsuspend, pick back up, start back up, carry on, reinstate > start, reopen, toggle
make _ default, make _ active, make _ current, make _ primary > toggle, update
stop notifying, stop bothering, stop emailing, stop following, opt out, tune out > join, archive, toggle
keep me posted, keep me informed, keep _ in the loop, opt in > join
let _ through, let _ go ahead, give _ go ahead, give _ thumbs up, authorize, bless, ratify, veto, refuse, turn away > approve
accept, decline, tell _ no, tell _ yes, rsvp, pass on it, bow out > approve, comment
pick up, take on, take care of, put me down, staff, allot, farm out > assign, update
put _ behind, make _ wait for, make _ depend, chain > link, create
put _ at the top, put _ first, put _ last, rank, reshuffle, shuffle > move, update

let _ know, tell, inform, ping, message, text, dm, alert, nudge, remind, warn, contact, page > send, post, comment
reach out, write to, drop _ a line, shoot, fire off, pass on, pass _ on, pass along, forward > send, share
reply, respond, deliver, blast, circulate, distribute, mail out > send, post
go live, make _ live, put _ live, push _ live, put out, get out, cut a release, launch > publish, deploy
ship, roll out, promote, push to prod, push _ to production, spin up, stand up, host > deploy, publish
kick off, set off, queue, run again, run _ again, kick _ again, start _ again, try again, re run, re trigger > trigger, run, start
start, launch, run > trigger, run
bill, invoice, reimburse, pay back, money back, give back, credit, cash out, top up, check out > pay, create
exercise, try, try out > run, build
shell in, shell into, ssh, exec into, run _ command, run _ script, terminal, shell, fire up > execute, run
query, how many, count, sql > execute, search
once more, one more time, redo, requeue > trigger, run
chase, follow up with, get in touch, circle back, invite > send, share
charge, collect, take payment, take a payment > pay, create
put _ online, get _ live, get _ deployed, push out, release > deploy, publish
repl, run _ query, run _ sql, run _ code, run _ snippet, inject > execute, run
ask, ask in, say, greet, welcome, congratulate, apologize, wish, share > send, post, comment
fire, shoot _ over, send out, get _ to, put _ in front of > send
process, fetch _ now, sync now, force > trigger, run, sync
make _ available, make _ visible, make _ public, put _ on the site, put _ on the website, activate > publish, toggle
off the site, off the website, out of sight, back to draft, delist, unlist, retract > publish, archive
get _ running, get _ hosted, get _ up and running, put _ into production, send _ to production > deploy, start
another go, another try, another shot, a second time, have another, replay, redeliver, resubmit > trigger, run, send
make _ whole, return _ money, return _ payment, undo _ charge, reverse _ charge, comp, waive > pay, create
keep _ posted, break the news, spread the word, fill _ in on, brief, flag _ to, put _ word > send, post, comment

get rid of, throw away, throw out, toss, bin, nuke, scrap, ditch, dump, axe, zap, junk > delete
clean up, clean out, clear out, clear away, weed out, cull, free up, strip, eliminate > delete, clear
take down, tear down, blow away, rip out, pull down > delete, stop
dedupe, deduplicate > delete, merge
offboard, boot _ from, kick out, cut off > delete, cancel, lock
start over, start fresh, start from scratch, factory reset, wipe > clear
shut down, shut off, power off, power down, force quit, turn off, close, exit > stop
call off, withdraw, rescind, scrap, back out of > cancel
land, fold _ into, combine, consolidate, get _ in, ship > merge
replace, rewrite, clobber > overwrite, write
prune, retire, take out, pull off, clear out, wipe out, do away with, lose > delete
cut _ short, pull the plug, put a stop, end, bring down, go down, spin down, wind down > stop, cancel
take _ offline, go offline, take down > publish
join _ into, stitch, unify, roll _ into, collapse > merge
write off, scratch, strike, nix, kill > cancel, delete
get off, get out, want _ gone, can go, has to go, needs to go > delete
back out, yank, rip, boot out, throw off, unlink, detach, disconnect > delete
shut off, cut _ access, lock out, invalidate, disown > cancel, delete, toggle
clean slate, factory, back to default, back to zero, zero out > clear
put down, take _ out of service, switch off, spin down > stop, pause
drop in, throw in, pop in, build me, make me, draft me, map out, plan, outline, put down > create
shut, shut _ up, be rid of, shut all > close, stop
hand back, give _ back, let go of, free > publish, cancel, delete
kick _ off the, kick _ off of, throw _ off, take _ off, strip _ of, clean _ out > delete, update
knock _ down, bump _ up, turn _ down, turn _ up, tone down, dim, brighten, make _ less, make _ more > update
line up, align, rearrange, center, nudge > move, update
require, enforce, mandate, insist > update, toggle, create
have _ go out, have _ sent, ring, phone > send, schedule
load _ in, read _ in, pipe _ into > upload
undo, unwind, rewind, take back > revert, clear, cancel
suspend, cut _ off, bar > cancel, lock, toggle
divide, divide up, break up, halve, apportion > update, create
carry over, roll over, file _ there > move, update
`;
