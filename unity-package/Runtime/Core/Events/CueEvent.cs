namespace Attune
{
    /// <summary>Something for the presentation layer to show. It never affects the simulation.</summary>
    public readonly struct CueEvent
    {
        public readonly GameplayTag Cue;
        public readonly ulong Actor;
        public readonly float Magnitude;

        public CueEvent(GameplayTag cue, ulong actor, float magnitude)
        {
            Cue = cue;
            Actor = actor;
            Magnitude = magnitude;
        }
    }
}
