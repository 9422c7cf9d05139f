#!lua flags=allow-oom
-- Gives a lease back. Returns 0, and does nothing, if the lease has passed to another worker.
local jobs, leases, log = KEYS[1], KEYS[2], KEYS[3]
local job, lease, seen_id, seen_tag, again_at = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

if redis.call('HGET', leases, job) ~= lease then return 0 end

if again_at ~= '' then
  redis.call('ZADD', jobs, 'XX', again_at, job)
else
  -- If the log has moved since the worker read it, more may be owed, so the job stays due.
  local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  if not head or (head[1] == seen_id and head[2][2] == seen_tag) then
    redis.call('ZREM', jobs, job)
  end
end
redis.call('HDEL', leases, job)
return 1
