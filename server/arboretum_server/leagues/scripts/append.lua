#!lua
-- Appends one command's events to a league's log if its head is the expected one, and makes jobs
-- due. Returns 1, or 0 if the head is another.
local log, jobs, leases = KEYS[1], KEYS[2], KEYS[3]
local revision, expected_tag = tonumber(ARGV[1]), ARGV[2]
local tag, time, request, channel, wake_up = ARGV[3], ARGV[4], ARGV[5], ARGV[6], ARGV[7]
local first_job = 9 + tonumber(ARGV[8]) -- the events follow their count, and then come the jobs

local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if head then
  if head[1] ~= revision .. '-0' or head[2][2] ~= expected_tag then return 0 end
elseif revision ~= 0 then
  return 0
end
-- If one of these keys is damaged, fail now and not midway.
redis.call('ZCARD', jobs)
redis.call('HLEN', leases)

for i = 9, first_job - 1 do
  revision = revision + 1
  redis.call('XADD', log, revision .. '-0', 'tag', tag, 'time', time, 'request', request, 'event', ARGV[i])
  request = ''
end
for i = first_job, #ARGV do
  redis.call('ZADD', jobs, 'LT', time, ARGV[i])
  -- A worker that has the job now may have read the log already, so the job must outlast its lease.
  if redis.call('HEXISTS', leases, ARGV[i]) == 1 then redis.call('HSET', leases, ARGV[i] .. '!', 1) end
end
redis.pcall('PUBLISH', channel, wake_up) -- only a hint, so it mustn't fail the append
return 1
