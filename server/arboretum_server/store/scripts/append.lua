#!lua
-- Appends one command's events if the log's head is the expected one. Returns 1, or 0 if it isn't.
local log, summary, jobs, lobby = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local unfinished, finished, attention = KEYS[5], KEYS[6], KEYS[7]
local revision, expected_tag = tonumber(ARGV[1]), ARGV[2]
local tag, time, request = ARGV[3], ARGV[4], ARGV[5]
local new_summary, channel, wake_up = ARGV[6], ARGV[7], ARGV[8]
local listing = ARGV[9] -- "+ORDER" enters the lobby, "-ORDER" leaves it, and "" does neither
local game, state, attention_time = ARGV[10], ARGV[11], ARGV[12] -- see store/game_lists.py
local first_job = 14 + tonumber(ARGV[13]) -- the events follow their count; then job, due, job, due...

local last = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', 1)
if last.err and last.err:find('^WRONGTYPE') then return 0 end -- the caller's read will say why
if last.err then return last end
local head = last[1]
if head then
  if head[1] ~= revision .. '-0' or head[2][2] ~= expected_tag then return 0 end
elseif revision ~= 0 then
  return 0
end
-- If one of these keys is damaged, fail now and not midway.
if first_job <= #ARGV then redis.call('ZCARD', jobs) end
if listing ~= '' then redis.call('ZCARD', lobby) end

for i = 14, first_job - 1 do
  revision = revision + 1
  redis.call('XADD', log, revision .. '-0', 'tag', tag, 'time', time, 'request', request, 'event', ARGV[i])
  request = ''
end
redis.call('SET', summary, new_summary)
for i = first_job, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('ZREM', jobs, ARGV[i]) else redis.call('ZADD', jobs, ARGV[i + 1], ARGV[i]) end
end
if listing:sub(1, 1) == '+' then
  redis.call('ZADD', lobby, 0, listing:sub(2))
elseif listing ~= '' then
  redis.call('ZREM', lobby, listing:sub(2))
end
-- The operator's lists can be filled again, so a damaged one mustn't fail the append.
if state == 'unfinished' then
  redis.pcall('ZADD', unfinished, time, game)
elseif state == 'finished' then
  redis.pcall('ZREM', unfinished, game)
  redis.pcall('ZADD', finished, 'NX', time, game) -- an annulled game keeps its place
end
if attention_time == '' then
  redis.pcall('ZREM', attention, game)
else
  redis.pcall('ZADD', attention, attention_time, game)
end
redis.pcall('PUBLISH', channel, wake_up) -- only a hint, so it mustn't fail the append
return 1
