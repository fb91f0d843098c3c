using System;
using System.Threading;

namespace Attune.Interop
{
    /// <summary>
    /// Hands out the jobs of one bulk pass. Each runs once and before the pass ends, whatever the scheduler does.
    /// </summary>
    internal sealed unsafe class JobQueue
    {
        private readonly object gate = new object();
        private readonly JobScheduler scheduler;
        private readonly int threads;
        private readonly Action work;
        private IntPtr job;
        private void* context;
        private uint count;
        private uint next;
        private int unfinished;

        internal JobQueue(JobScheduler scheduler, int threads)
        {
            this.scheduler = scheduler;
            this.threads = threads;
            work = Work;
        }

        internal void Begin(uint jobCount, IntPtr jobFunction, void* jobContext)
        {
            lock (gate)
            {
                job = jobFunction;
                context = jobContext;
                count = jobCount;
                next = 0;
                unfinished = (int)jobCount;
            }
        }

        internal void CallHelpers() => scheduler?.Invoke(work, (int)Math.Min(count, threads) - 1);

        internal void Finish()
        {
            Work();
            var wait = default(SpinWait);
            while (Volatile.Read(ref unfinished) > 0) wait.SpinOnce();
        }

        private void Work()
        {
            while (true)
            {
                uint index;
                lock (gate)
                {
                    if (next == count) return;
                    index = next++;
                }
                // The pass cannot end, and so these fields cannot change, while this job is unfinished.
                ((delegate* unmanaged[Cdecl]<void*, uint, void>)job)(context, index);
                Interlocked.Decrement(ref unfinished);
            }
        }
    }
}
